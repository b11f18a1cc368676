#include "cli/recording.hpp"

#include <charconv>
#include <filesystem>

#include "scene/json_text.hpp"

namespace flockwork {

namespace {

constexpr int kRecordingVersion = 1;
constexpr std::string_view kMagic{"\x93NUMPY\x01\x00", 8};
constexpr std::size_t kAlignment = 64;
/// NumPy refuses a header of over 10,000 bytes.
constexpr std::size_t kMaxSceneText = 9500;
/// Room for the count of frames to grow without moving anything.
constexpr std::size_t kCountWidth = 20;
constexpr std::string_view kBeforeFrames = "'shape': (";
constexpr std::string_view kBeforeFirstStep = R"("firstStep":)";

/// In ASCII, without its lists if they do not fit.
std::string sceneNote(const Scene& scene) {
  Json keys = parseJson(writeScene(scene));
  const auto text = [&] { return keys.dump(-1, ' ', /*ensure_ascii=*/true); };
  for (const char* key : {"homePoints", "obstacles", "look"}) {
    if (text().size() > kMaxSceneText) keys[key].clear();
  }
  return text();
}

std::uint64_t numberAfter(std::string_view text, std::string_view mark) {
  std::uint64_t number = 0;
  const std::size_t at = text.find(mark);
  if (at != std::string_view::npos)
    std::from_chars(text.data() + at + mark.size(), text.data() + text.size(), number);
  return number;
}

}  // namespace

Recording::Recording(const std::string& path, Ranks& ranks, const Scene& scene, std::uint64_t step,
                     std::uint64_t every)
    : ranks_(&ranks),
      count_(scene.params.count),
      every_(every),
      scene_(sceneNote(scene)),
      firstStep_((step / every + 1) * every) {
  ranks.together([&] {
    if (step > 0 && std::filesystem::is_regular_file(path)) resume(path, step);
  });
  ranks.first([&] {
    file_ = std::make_unique<File>(path, File::Mode::create);
    file_->write(0, header());
    file_->truncate(offsetOf(frames_, 0));
  });
  ranks.together([&] {
    if (!file_) file_ = std::make_unique<File>(path, File::Mode::write);
  });
}

void Recording::resume(const std::string& path, std::uint64_t step) {
  File file(path, File::Mode::read);
  const std::string start = file.readUpTo(2 * kMaxSceneText);
  if (start.empty()) return;
  const std::uint64_t nextStep = firstStep_;
  firstStep_ = numberAfter(start, kBeforeFirstStep);
  frames_ = numberAfter(start, kBeforeFrames);
  const std::uint64_t kept = (nextStep - firstStep_) / every_;
  if (!start.starts_with(header()) || firstStep_ > nextStep || kept > frames_ ||
      file.size() < offsetOf(kept, 0)) {
    throw FlockError(path + " is not a recording of this run up to step " + std::to_string(step) +
                     " with --every " + std::to_string(every_) +
                     "; name another file, or delete it");
  }
  frames_ = kept;
}

std::string Recording::header() const {
  const std::string frames = std::to_string(frames_);
  std::string text = "{'descr': '<f8', 'fortran_order': False, ";
  text.append(kBeforeFrames).append(frames + ", " + std::to_string(count_) + ", 9), }");
  text.append(kCountWidth - frames.size(), ' ');
  text.append(R"(# flockwork {"version":)" + std::to_string(kRecordingVersion) + ",");
  text.append(kBeforeFirstStep).append(std::to_string(firstStep_));
  text.append(R"(,"every":)" + std::to_string(every_) + R"(,"scene":)" + scene_ + "}");
  const std::size_t used = kMagic.size() + 2 + text.size() + 1;
  text.append((kAlignment - used % kAlignment) % kAlignment, ' ').push_back('\n');
  return std::string(kMagic) + static_cast<char>(text.size() & 0xff) +
         static_cast<char>(text.size() >> 8) + text;
}

std::uint64_t Recording::offsetOf(std::uint64_t frame, std::uint64_t id) const {
  return header().size() + (frame * count_ + id) * sizeof(Boid);
}

void Recording::add(Shard& shard) {
  shard.forEachPiece([&](std::uint32_t firstId, std::span<const Traveller> piece) {
    const std::vector boids = fieldOf(piece, &Traveller::boid);
    ranks_->together(
        [&] { file_->write(offsetOf(frames_, firstId), std::as_bytes(std::span(boids))); });
  });
  ++frames_;
  ranks_->first([&] { file_->write(0, header()); });
}

void Recording::sync() {
  ranks_->together([&] { file_->sync(); });
}

}  // namespace flockwork
