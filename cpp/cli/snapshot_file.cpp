#include "cli/snapshot_file.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <vector>

#include "cli/file.hpp"
#include "scene/snapshot.hpp"

namespace flockwork {

namespace {

std::uint32_t combined(Ranks& ranks, std::uint32_t own) {
  const std::vector parts = ranks.gather(own);
  return std::accumulate(parts.begin(), parts.end(), 0U, std::bit_xor());
}

/// Before anything in it is believed.
void requireIntact(const File& file, const SnapshotHeader& header, Ranks& ranks) {
  constexpr std::uint64_t kBlock = 1 << 20;
  std::uint32_t parts = 0;
  ranks.together([&] {
    std::vector<std::byte> block;
    for (std::uint64_t at = sizeof header + kBlock * ranks.rank(); at < header.size();
         at += kBlock * ranks.size()) {
      block.resize(std::min(kBlock, header.size() - at));
      file.read(at, block);
      parts ^= header.checksumPart(at, block);
    }
  });
  parts = combined(ranks, parts);
  ranks.together([&] { header.requireChecksum(parts); });
}

}  // namespace

std::unique_ptr<Shard> loadSnapshot(const std::string& path, const Machine& machine, Scene& scene) {
  Ranks& ranks = machine.ranks;
  std::unique_ptr<File> file;
  SnapshotHeader header;
  ranks.together([&] {
    file = std::make_unique<File>(path, File::Mode::read);
    const std::string start = file->readUpTo(sizeof header);
    header = SnapshotHeader::read(std::as_bytes(std::span(start)), file->size());
  });
  requireIntact(*file, header, ranks);

  const auto read = [&](std::uint64_t offset, auto items) {
    file->read(offset, std::as_writable_bytes(items));
  };
  std::vector<Boid> predators;
  ranks.together([&] {
    std::string text(header.sceneBytes, ' ');
    read(header.sceneAt(), std::span(text));
    scene = header.matchingScene(text);
    predators.resize(header.predators);
    read(SnapshotHeader::kPredatorsAt, std::span(predators));
    requireUsable(predators);
  });

  return std::make_unique<Shard>(
      scene.params, machine, header.step, predators, [&](Population& into, Range ids) {
        const std::uint32_t count = ids.end - ids.begin;
        read(header.boidAt(ids.begin), into.boids.first(count));
        read(header.collisionsAt(ids.begin), into.collisions.first(count));
        read(header.touchingAt(ids.begin), into.touching.first(count));
        std::iota(into.ids.data(), into.ids.data() + count, ids.begin);
        requireUsable(into.boids.first(count), ids.begin);
      });
}

void saveSnapshot(const std::string& path, Ranks& ranks, const Scene& scene, Shard& shard) {
  const std::string text = writeScene(scene);
  SnapshotHeader header{.step = shard.steps(),
                        .count = scene.params.count,
                        .sceneBytes = static_cast<std::uint32_t>(text.size()),
                        .predators = scene.params.predators};
  replaceFile(ranks, path, [&](File& file) {
    std::uint32_t parts = 0;
    const auto write = [&](std::uint64_t offset, const auto& items) {
      const Bytes bytes = std::as_bytes(std::span(items));
      file.write(offset, bytes);
      parts ^= header.checksumPart(offset, bytes);
    };
    shard.forEachPiece([&](std::uint32_t firstId, std::span<const Traveller> piece) {
      ranks.together([&] {
        write(header.boidAt(firstId), fieldOf(piece, &Traveller::boid));
        write(header.collisionsAt(firstId), fieldOf(piece, &Traveller::collisions));
        write(header.touchingAt(firstId), fieldOf(piece, &Traveller::touching));
      });
    });
    ranks.first([&] {
      write(SnapshotHeader::kPredatorsAt, shard.predators());
      write(header.sceneAt(), text);
    });
    header.checksum = header.checksumFrom(combined(ranks, parts));
    ranks.first([&] { file.write(0, std::as_bytes(std::span(&header, 1))); });
  });
}

}  // namespace flockwork
