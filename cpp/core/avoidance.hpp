#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/flocking.hpp"
#include "core/moment.hpp"
#include "core/neighbor_search.hpp"
#include "core/population.hpp"

namespace flockwork {

/// What a boid's rays found.
struct Threat {
  /// The way to swerve, across its heading.
  std::array<float, 3> swerve;
  /// From just above 0, for a hit at the end of the ray, to 1 at the surface. Otherwise kClear,
  /// or kRemote if no obstacle is near enough even for a warning to matter.
  float imminence;

  static constexpr float kClear = 0;
  static constexpr float kRemote = -1;

  [[nodiscard]] Vec3 direction() const { return {swerve[0], swerve[1], swerve[2]}; }
};

/// One ray: from the boid to where it ends.
struct Sightline {
  Vec3 offset;
  bool hit;
};

/// The rays that one boid casts, the one straight ahead first.
std::vector<Sightline> sightlinesOf(const Moment& moment, const Boid& boid, std::uint32_t id);

/// Whether boids look out for obstacles at all.
inline bool avoidsObstacles(const Moment& moment) {
  return moment.params.avoidance > 0 && moment.params.lookAhead > 0 &&
         !moment.world.obstacles().empty();
}

/// Casts the rays of every boid, ghosts too, since their warnings count.
void lookForThreats(const Moment& moment, const Population& population, Executor& executor,
                    Threat* threats);

/// Adds to the steering of each boid that saw nothing, but is within alarmRadius of one that did.
bool passWarnings(const Moment& moment, const Population& population, const Threat* threats,
                  NeighborSearch& search, Steering* steering, Slice slice);

inline double swerveStrength(double imminence, const Params& params) {
  return params.avoidance * params.gain() * 2 * imminence;
}

/// The acceleration that a threat asks for.
inline Vec3 swerveForce(const Threat& threat, const Params& params) {
  if (threat.imminence <= 0) return {};
  return threat.direction() * swerveStrength(threat.imminence, params);
}

/// The share of all other steering that a threat cancels.
inline double swerveOverride(const Threat& threat, const Params& params) {
  const double imminence = std::max(threat.imminence, 0.0F);
  return std::min(1.0, params.avoidance * imminence * imminence);
}

}  // namespace flockwork
