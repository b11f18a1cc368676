#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "flockwork/vec3.hpp"

namespace flockwork {

/// The measures of a whole flock. docs/reference/rules.md defines them.
struct Metrics {
  double polarization = 0;
  double milling = 0;
  double localAlignment = 0;
  double neighbors = 0;
  double spacing = 0;
  double speed = 0;
  double collisions = 0;
};

/// The measures of one species. Its boids' neighbours may be of any species.
struct SpeciesMetrics : Metrics {
  std::uint32_t count = 0;
};

/// Who sees whom: the boid in row r sees `ids[offsets[r]]` up to `ids[offsets[r + 1]]`.
struct NeighborLists {
  std::vector<std::uint32_t> offsets, ids;
};

/// Boids are in one group if a chain of boids joins them, each within a radius of the next.
struct Groups {
  /// How many boids each has, the largest first.
  std::vector<std::uint32_t> sizes;
  /// For each row, an index into `sizes`.
  std::vector<std::uint32_t> labels;
};

/// How alike two boids' departures from the mean velocity are, by the distance between them. The
/// lists have an entry for each bin of distance.
struct Correlation {
  /// The mean of each bin's pairs.
  std::vector<double> distances;
  /// 1 for a boid with itself.
  std::vector<double> values;
  std::vector<std::uint32_t> pairs;
  /// Where the values first reach 0. It is NaN if they do not, and 0 if all have one velocity.
  double length = 0;
};

/// A boid that has been caught, and has respawned or been removed.
struct Catch {
  /// The first step at which it is gone from `position`.
  std::uint64_t step = 0;
  /// The id of a boid, or if `isByInfluence` an index into the scene's influences.
  std::uint32_t hunter = 0;
  bool isByInfluence = false;
  /// Its id, and the index of its species.
  std::uint32_t prey = 0;
  std::uint8_t species = 0;
  Vec3 position{};
};

/// One of the rays that a boid casts at obstacles.
struct Sightline {
  /// From the boid to where the ray ends.
  Vec3 offset{};
  bool hit = false;
};

/// What one rule asks of a boid in the next step, weight included, before maxForce applies.
struct Force {
  /// The name of the rule's weight, or "warning", "boundary", "chase", "influences" or "user". It
  /// lasts as long as the program.
  std::string_view rule;
  Vec3 acceleration{};
};

/// What one boid sees, and what steers it.
struct Inspection {
  /// The ids, ascending, of those that it sees within `reach`.
  std::vector<std::uint32_t> neighbors;
  /// The largest radius of a rule that is on.
  double reach = 0;
  /// The one straight ahead comes first.
  std::vector<Sightline> rays;
  /// The ids, ascending, of those within alarmRadius whose ray hits.
  std::vector<std::uint32_t> warners;
  /// One for every rule. It is zero for a rule that is off. The last three names above are there
  /// only if the flock has species, influences or forces of the user's.
  std::vector<Force> forces;
};

}  // namespace flockwork
