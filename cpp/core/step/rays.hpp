#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "core/executor.hpp"
#include "core/population.hpp"
#include "core/step/context.hpp"
#include "flockwork/measures.hpp"

namespace flockwork {

/// What a boid's rays found.
struct Threat {
  /// The way to swerve, across its heading.
  std::array<float, 3> swerve;
  /// From just above 0, for a hit at the end of the ray, to 1 at the surface. 0 for no hit.
  float imminence;

  [[nodiscard]] Vec3 direction() const { return {swerve[0], swerve[1], swerve[2]}; }
};

/// A warner's threat to a listener whose rays have another length: none, if it is beyond them.
inline Threat asHeard(Threat threat, const Params& warner, const Params& listener) {
  if (threat.imminence <= 0 || warner.lookAhead == listener.lookAhead) return threat;
  const double distance = warner.lookAhead * (1 - threat.imminence);
  return {threat.swerve, static_cast<float>(std::max(0.0, 1 - distance / listener.lookAhead))};
}

/// Whether boids look out for obstacles at all.
inline bool avoidsObstacles(const StepContext& context) {
  return followsRules(context.params) && context.params.avoidance > 0 &&
         context.params.lookAhead > 0 && !context.world.obstacles().empty();
}

/// Casts one boid's rays, and adds them to `sightlines` unless that is null.
Threat threatTo(const StepContext& context, const Boid& boid, std::uint32_t id,
                std::vector<Sightline>* sightlines);

/// What the rays of a whole population found, and each boid's clearance, which saved casting most.
struct Lookout {
  Threat* threats = nullptr;
  float* clearances = nullptr;
};

/// Casts the rays of a range of the population, which must fit an IndexList.
void lookForThreats(const StepContext& context, const Population& population, Range range,
                    Lookout lookout);

inline double swerveStrength(double imminence, const Params& params) {
  return params.avoidance * gainOf(params) * 2 * imminence;
}

/// The acceleration that a threat asks for.
inline Vec3 swerveForce(const Threat& threat, const Params& params) {
  if (threat.imminence <= 0) return {};
  return threat.direction() * swerveStrength(threat.imminence, params);
}

/// The share of all other steering that a threat cancels.
inline double swerveOverride(const Threat& threat, const Params& params) {
  const double imminence = threat.imminence;
  return std::min(1.0, params.avoidance * imminence * imminence);
}

}  // namespace flockwork
