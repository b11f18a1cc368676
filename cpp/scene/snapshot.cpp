#include "scene/snapshot.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <string>

#include "core/error.hpp"

namespace flockwork {

namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::array<char, 8> kMagic{'F', 'L', 'O', 'C', 'K', 'S', 'N', 'P'};

struct Header {
  std::array<char, 8> magic;
  std::uint32_t version;
  /// Of every byte after it.
  std::uint32_t checksum;
  std::uint64_t step;
  std::uint32_t count;
  std::uint32_t sceneBytes;
  std::uint32_t predators;
  std::uint32_t unused;

  [[nodiscard]] std::uint64_t totalBytes() const {
    constexpr std::uint64_t kPerBoid = sizeof(Boid) + sizeof(std::uint32_t) + sizeof(std::uint8_t);
    return sizeof(Header) + count * kPerBoid + predators * std::uint64_t{sizeof(Boid)} + sceneBytes;
  }
};
static_assert(sizeof(Header) == 40);

/// CRC-32, as in zip and PNG.
std::uint32_t checksumOf(std::span<const std::uint8_t> snapshot) {
  static constexpr auto kTable = [] {
    std::array<std::uint32_t, 256> table{};
    for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
      std::uint32_t rest = byte;
      for (int bit = 0; bit < 8; ++bit) rest = rest >> 1 ^ (rest & 1) * 0xedb88320;
      table[byte] = rest;
    }
    return table;
  }();
  std::uint32_t rest = ~0U;
  for (const std::uint8_t byte : snapshot.subspan(offsetof(Header, step)))
    rest = rest >> 8 ^ kTable[(rest ^ byte) & 0xff];
  return ~rest;
}

template <class T>
void append(std::vector<std::uint8_t>& bytes, std::span<const T> items) {
  const auto* const first = reinterpret_cast<const std::uint8_t*>(items.data());
  bytes.insert(bytes.end(), first, first + items.size_bytes());
}

template <class T>
std::span<const T> take(std::span<const std::uint8_t>& bytes, std::size_t count) {
  const std::span items(reinterpret_cast<const T*>(bytes.data()), count);
  bytes = bytes.subspan(items.size_bytes());
  return items;
}

[[noreturn]] void rejectDamaged(const std::string& cause) {
  throw FlockError("the snapshot is damaged: " + cause);
}

Header checkedHeader(std::span<const std::uint8_t> bytes) {
  Header header{};
  std::copy_n(bytes.begin(), std::min(bytes.size(), sizeof header),
              reinterpret_cast<std::uint8_t*>(&header));
  if (header.magic != kMagic)
    throw FlockError("this is not a Flockwork snapshot: it does not start with FLOCKSNP");
  if (bytes.size() < sizeof header) rejectDamaged("it ends within its header");
  if (header.version != kSnapshotVersion) {
    throw FlockError("this snapshot is version " + std::to_string(header.version) +
                     ", but this release of Flockwork reads version " +
                     std::to_string(kSnapshotVersion));
  }
  if (bytes.size() != header.totalBytes()) {
    rejectDamaged("it has " + std::to_string(bytes.size()) + " bytes and should have " +
                  std::to_string(header.totalBytes()));
  }
  if (header.checksum != checksumOf(bytes)) rejectDamaged("its checksum does not match");
  return header;
}

}  // namespace

std::vector<std::uint8_t> writeSnapshot(const Scene& scene, const FlockState& state) {
  const std::string text = writeScene(scene);
  Header header{kMagic,
                kSnapshotVersion,
                0,
                state.step,
                static_cast<std::uint32_t>(state.boids.size()),
                static_cast<std::uint32_t>(text.size()),
                static_cast<std::uint32_t>(state.predators.size()),
                0};
  std::vector<std::uint8_t> bytes;
  bytes.reserve(header.totalBytes());
  append<Header>(bytes, {&header, 1});
  append(bytes, state.predators);
  append(bytes, state.boids);
  append(bytes, state.collisions);
  append(bytes, state.touching);
  append<char>(bytes, text);
  header.checksum = checksumOf(bytes);
  std::memcpy(bytes.data(), &header, sizeof header);
  return bytes;
}

Snapshot readSnapshot(std::span<const std::uint8_t> bytes) {
  const Header header = checkedHeader(bytes);
  bytes = bytes.subspan(sizeof header);
  const std::span predators = take<Boid>(bytes, header.predators);
  const FlockState state{header.step, take<Boid>(bytes, header.count),
                         take<std::uint32_t>(bytes, header.count),
                         take<std::uint8_t>(bytes, header.count), predators};
  const std::span<const char> text = take<char>(bytes, header.sceneBytes);
  Scene scene = readScene({text.data(), text.size()});
  if (scene.params.count != header.count || scene.params.predators != header.predators) {
    rejectDamaged("its scene does not match its numbers of boids and predators");
  }
  return {std::move(scene), state};
}

}  // namespace flockwork
