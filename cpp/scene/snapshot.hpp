#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/flock.hpp"
#include "scene/scene.hpp"

// The byte layout is in docs/formats.md.
namespace flockwork {

inline constexpr std::uint32_t kSnapshotVersion = 1;

struct Snapshot {
  Scene scene;
  /// Points into the bytes that were read.
  FlockState state;
};

std::vector<std::uint8_t> writeSnapshot(const Scene& scene, const FlockState& state);

/// `bytes` must be aligned to 8. Throws FlockError if they are not a whole, undamaged snapshot.
Snapshot readSnapshot(std::span<const std::uint8_t> bytes);

}  // namespace flockwork
