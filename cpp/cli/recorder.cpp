#include "cli/recorder.hpp"

#include <algorithm>
#include <vector>

#include "cli/warnings.hpp"

namespace flockwork {

void Recorder::expect(const Scene& scene, const Subdomain& flock, std::uint64_t every) {
  header_ = RecordingHeader::of(scene, flock.nextId(), (flock.steps() / every + 1) * every, every);
}

void Recorder::reject(std::uint64_t step, const std::string& cause) const {
  throw FlockError(output_.path() + " is not a recording of this run up to step " +
                   std::to_string(step) + " with --every " + std::to_string(header_.every) +
                   (cause.empty() ? "" : ": " + cause) + "; name another file, or delete it");
}

std::optional<Sample> Recorder::resumeAt(std::uint64_t step) {
  if (!output_.hasContent()) return std::nullopt;
  std::optional<Sample> sample;
  ranks_->together([&] {
    File file(output_.path(), File::Mode::read);
    const auto old = RecordingHeader::read(file.readUpTo(RecordingHeader::kMaxBytes));
    if (!old) reject(step);
    if (!old->hasSceneOf(header_))
      reject(step, "its scene is another, and a recording holds only one");
    if (old->every != header_.every)
      throw FlockError("cannot add to " + output_.path() + ": it was made with --every " +
                       std::to_string(old->every) + "; give that again, or name another file");
    if (old->firstStep > header_.firstStep) reject(step);
    const std::uint64_t kept = (header_.firstStep - old->firstStep) / old->every;
    if (kept > old->frames || file.size() < old->offsetOf(kept, 0)) reject(step);

    header_ = *old;
    header_.frames = kept;
    dropsFrames_ = old->frames > kept;
    const std::uint64_t frame = kept > 0 && step % old->every == 0 ? kept - 1 : kept;
    if (frame < old->frames && file.size() >= old->offsetOf(frame + 1, 0))
      sample = sampleOf(frame, step);
  });
  return sample;
}

Sample Recorder::sampleOf(std::uint64_t frame, std::uint64_t step) const {
  const auto requireMatch = [this, frame, step](const Subdomain& flock) {
    flock.forEachPiece([&](const Piece& piece) {
      ranks_->together([&] {
        if (piece.ids.size() == 0) return;
        const std::vector numbers = header_.numbersOf(piece);
        const Bytes own = std::as_bytes(std::span(numbers));
        std::vector<std::byte> recorded(own.size());
        File(output_.path(), File::Mode::read)
            .read(header_.offsetOf(frame, piece.ids.begin), recorded);
        if (!std::ranges::equal(own, recorded)) reject(step);
      });
    });
  };
  return {header_.firstStep + frame * header_.every, requireMatch};
}

void Recorder::open(const Subdomain& flock, bool addsStart) {
  addsStart = addsStart && header_.frames == 0;
  if (addsStart) header_.firstStep = flock.steps();
  ranks_->first([&] {
    file_ = std::make_unique<File>(output_.path(), File::Mode::create);
    file_->write(0, header_.bytes());
    file_->truncate(header_.offsetOf(header_.frames, 0));
    if (dropsFrames_)
      warn(output_.path() + " had frames after step " + std::to_string(flock.steps()) +
           ", which this run replaces");
  });
  ranks_->together([&] {
    if (!file_) file_ = std::make_unique<File>(output_.path(), File::Mode::write);
  });
  if (addsStart) add(flock);
}

void Recorder::add(const Subdomain& flock) {
  flock.forEachPiece([&](const Piece& piece) {
    ranks_->together([&] {
      if (piece.ids.size() == 0) return;
      const std::vector numbers = header_.numbersOf(piece);
      file_->write(header_.offsetOf(header_.frames, piece.ids.begin),
                   std::as_bytes(std::span(numbers)));
    });
  });
  ++header_.frames;
  ranks_->first([&] { file_->write(0, header_.bytes()); });
}

void Recorder::sync() {
  ranks_->together([&] { file_->sync(); });
}

}  // namespace flockwork
