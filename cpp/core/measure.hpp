#pragma once

#include <cstdint>
#include <vector>

#include "core/flock.hpp"
#include "core/flocking.hpp"
#include "core/motion.hpp"

// Looking at a flock without changing it. docs/rules.md defines the measures.
namespace flockwork {

struct Metrics {
  double polarization, milling, localAlignment, neighbors, spacing, speed, collisions;
};

struct Inspection {
  /// Ascending ids.
  std::vector<std::uint32_t> neighbors;
  FlockingForces flocking;
  OwnForces own;
  /// From its own rays, and from the warnings of others.
  Vec3 avoidance, warning;
  std::vector<Look> rays;
  /// The ids of those within alarmRadius whose ray hits, ascending.
  std::vector<std::uint32_t> warners;
};

Metrics measure(Flock& flock);

/// `id` must be below the count.
Inspection inspect(Flock& flock, std::uint32_t id);

}  // namespace flockwork
