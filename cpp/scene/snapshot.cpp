#include "scene/snapshot.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <string>

#include "core/error.hpp"

namespace flockwork {

namespace {

static_assert(std::endian::native == std::endian::little);
static_assert(sizeof(SnapshotHeader) == SnapshotHeader::kPredatorsAt);

// CRC-32, as in zip and PNG. A remainder is a polynomial over GF(2), with 1 in the top bit.

constexpr std::uint32_t timesX(std::uint32_t rest) { return rest >> 1 ^ (rest & 1) * 0xedb88320; }

std::uint32_t product(std::uint32_t a, std::uint32_t b) {
  std::uint32_t sum = 0;
  for (; a != 0; a <<= 1, b = timesX(b)) sum ^= (a >> 31) * b;
  return sum;
}

/// The remainder once `bytes` and then so many zero bytes have followed `rest`.
std::uint32_t remainder(std::uint32_t rest, Bytes bytes, std::uint64_t zeros) {
  static constexpr auto kTable = [] {
    std::array<std::uint32_t, 256> table{};
    for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
      table[byte] = byte;
      for (int bit = 0; bit < 8; ++bit) table[byte] = timesX(table[byte]);
    }
    return table;
  }();
  for (const std::byte byte : bytes)
    rest = rest >> 8 ^ kTable[(rest ^ static_cast<std::uint32_t>(byte)) & 0xff];
  for (std::uint32_t power = 1U << 23; zeros != 0; zeros >>= 1, power = product(power, power))
    rest = (zeros & 1) != 0 ? product(rest, power) : rest;
  return rest;
}

[[noreturn]] void rejectDamaged(const std::string& cause) {
  throw FlockError("the snapshot is damaged: " + cause);
}

std::uint32_t checksumOfBody(const SnapshotHeader& header, std::span<const std::uint8_t> bytes) {
  return header.checksumPart(sizeof header, std::as_bytes(bytes).subspan(sizeof header));
}

template <class T>
std::span<const T> itemsAt(const std::uint8_t* first, std::size_t count) {
  return {reinterpret_cast<const T*>(first), count};
}

}  // namespace

SnapshotHeader SnapshotHeader::read(Bytes start, std::uint64_t size) {
  SnapshotHeader header{.magic = {}};
  std::copy_n(start.begin(), std::min(start.size(), sizeof header),
              reinterpret_cast<std::byte*>(&header));
  if (header.magic != SnapshotHeader().magic)
    throw FlockError("this is not a Flockwork snapshot: it does not start with " +
                     std::string(kSnapshotMark));
  if (size < sizeof header) rejectDamaged("it ends within its header");
  if (header.version != kSnapshotVersion) {
    throw FlockError("this snapshot is version " + std::to_string(header.version) +
                     ", but this release of Flockwork reads version " +
                     std::to_string(kSnapshotVersion));
  }
  if (size != header.size())
    rejectDamaged("it has " + std::to_string(size) + " bytes and should have " +
                  std::to_string(header.size()));
  return header;
}

std::uint32_t SnapshotHeader::checksumPart(std::uint64_t offset, Bytes bytes) const {
  return remainder(0, bytes, size() - offset - bytes.size());
}

std::uint32_t SnapshotHeader::checksumFrom(std::uint32_t parts) const {
  const Bytes own = std::as_bytes(std::span(this, 1)).subspan(offsetof(SnapshotHeader, step));
  return ~(remainder(~0U, own, size() - sizeof *this) ^ parts);
}

void SnapshotHeader::requireChecksum(std::uint32_t parts) const {
  if (checksum != checksumFrom(parts)) rejectDamaged("its checksum does not match");
}

Scene SnapshotHeader::matchingScene(std::string_view text) const {
  Scene scene = readScene(text);
  if (scene.params.count != count || scene.params.predators != predators)
    rejectDamaged("its scene does not match its numbers of boids and predators");
  return scene;
}

std::vector<std::uint8_t> writeSnapshot(const Scene& scene, const FlockState& state) {
  const std::string text = writeScene(scene);
  SnapshotHeader header{.step = state.step,
                        .count = static_cast<std::uint32_t>(state.boids.size()),
                        .sceneBytes = static_cast<std::uint32_t>(text.size()),
                        .predators = static_cast<std::uint32_t>(state.predators.size())};
  std::vector<std::uint8_t> bytes(header.size());
  const auto put = [&](std::uint64_t offset, Bytes items) {
    std::ranges::copy(items, reinterpret_cast<std::byte*>(bytes.data() + offset));
  };
  put(SnapshotHeader::kPredatorsAt, std::as_bytes(state.predators));
  put(header.boidAt(0), std::as_bytes(state.boids));
  put(header.collisionsAt(0), std::as_bytes(state.collisions));
  put(header.touchingAt(0), std::as_bytes(state.touching));
  put(header.sceneAt(), std::as_bytes(std::span(text)));
  header.checksum = header.checksumFrom(checksumOfBody(header, bytes));
  std::memcpy(bytes.data(), &header, sizeof header);
  return bytes;
}

Snapshot readSnapshot(std::span<const std::uint8_t> bytes) {
  const auto header = SnapshotHeader::read(std::as_bytes(bytes), bytes.size());
  header.requireChecksum(checksumOfBody(header, bytes));
  const std::uint8_t* const start = bytes.data();
  return {header.matchingScene(
              {reinterpret_cast<const char*>(start + header.sceneAt()), header.sceneBytes}),
          {header.step, itemsAt<Boid>(start + header.boidAt(0), header.count),
           itemsAt<std::uint32_t>(start + header.collisionsAt(0), header.count),
           itemsAt<std::uint8_t>(start + header.touchingAt(0), header.count),
           itemsAt<Boid>(start + SnapshotHeader::kPredatorsAt, header.predators)}};
}

}  // namespace flockwork
