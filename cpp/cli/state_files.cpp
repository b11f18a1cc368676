#include "cli/state_files.hpp"

#include <functional>
#include <numeric>
#include <vector>

#include "core/step/changes.hpp"
#include "formats/tables.hpp"

namespace flockwork {

namespace {

std::uint32_t combined(Ranks& ranks, std::uint32_t checksumPart) {
  const std::vector parts = ranks.gather(checksumPart);
  return std::accumulate(parts.begin(), parts.end(), 0U, std::bit_xor());
}

}  // namespace

SnapshotFile::SnapshotFile(Ranks& ranks, const std::string& path) {
  std::uint32_t checksum = 0;
  ranks.together([&] {
    const auto file = std::make_shared<File>(path, File::Mode::read);
    // The reader would refuse it too, but does not know its name.
    if (file->readUpTo(kSnapshotMark.size()) != kSnapshotMark)
      throw FlockError(path +
                       " is not a Flockwork snapshot; --resume takes a file that --snapshot wrote");
    reader_ = std::make_unique<SnapshotReader>(
        file->size(),
        [file](std::uint64_t offset, std::span<std::byte> into) { file->read(offset, into); });
    checksum = reader_->checksumPart(ranks.rank(), ranks.size());
  });
  checksum = combined(ranks, checksum);
  ranks.together([&] {
    reader_->requireChecksum(checksum);
    scene_ = reader_->scene();
    state_ = reader_->stateWithoutBoids();
  });
}

std::unique_ptr<Subdomain> SnapshotFile::load(const Params& params, const Machine& machine) const {
  const Params was = inForce(scene_.params, step());
  const Params now = inForce(params, step());
  if (now.count == was.count && now.species == was.species && now.dimensions == was.dimensions &&
      !homesDiffer(now, was)) {
    return std::make_unique<Subdomain>(
        params, machine, state_,
        [this](Range rows, Population& into) { reader_->readBoids(rows, into); });
  }
  // Such a change concerns every boid, so each rank makes it to the whole flock.
  std::unique_ptr<WholeFlock> whole;
  machine.ranks.together([&] {
    whole = std::make_unique<WholeFlock>(scene_.params, std::max(now.count, was.count),
                                         machine.executor);
    whole->restore(scene_.params, reader_->state());
    whole->set(params);
  });
  const FlockState state{step(),
                         Population(0),
                         {whole->predators().begin(), whole->predators().end()},
                         whole->nextId(),
                         whole->forces()};
  return std::make_unique<Subdomain>(params, machine, state, rowsOf(whole->population()));
}

void saveSnapshot(const Output& output, Ranks& ranks, const Scene& scene, const Subdomain& flock) {
  output.replace([&](File& file) {
    SnapshotWriter writer(scene, flock,
                          [&](std::uint64_t offset, Bytes bytes) { file.write(offset, bytes); });
    flock.forEachPiece(
        [&](const Piece& piece) { ranks.together([&] { writer.writeBoids(piece); }); });
    ranks.first([&] { writer.writeRest(flock.predators()); });
    const std::uint32_t checksum = combined(ranks, writer.checksumPart());
    ranks.first([&] { writer.writeHeader(checksum); });
  });
}

void saveBoids(const Output& output, Ranks& ranks, const Subdomain& flock) {
  output.replace([&](File& file) {
    const std::string heading = boidsHeading(flock.params());
    ranks.first([&] { file.write(0, heading); });
    std::uint64_t end = heading.size();
    flock.forEachPiece([&](const Piece& piece) {
      const std::string lines = boidLines(piece.boids, flock.params());
      const std::vector sizes = ranks.gather(lines.size());
      ranks.together([&] {
        file.write(std::accumulate(sizes.begin(), sizes.begin() + ranks.rank(), end), lines);
      });
      end = std::accumulate(sizes.begin(), sizes.end(), end);
    });
  });
}

}  // namespace flockwork
