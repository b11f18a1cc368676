#pragma once

#include <cstdint>

#include "core/boundary.hpp"
#include "core/executor.hpp"
#include "core/flocking.hpp"
#include "core/params.hpp"
#include "core/population.hpp"

namespace flockwork {

/// The accelerations on a boid that do not come from its neighbours.
struct OwnForces {
  Vec3 home, boundary;
};

/// The second half of a step, in which each boid reads and writes only itself.
class Motion {
 public:
  Motion(const Params& params, std::uint64_t step);

  /// Moves the owned boids on by one time step.
  void advance(Population& population, const Steering* steering, Executor& executor) const;

  [[nodiscard]] OwnForces forcesOn(const Boid& boid, std::uint32_t id) const;

 private:
  [[nodiscard]] Vec3 homeForce(const Boid& boid) const;
  [[nodiscard]] Escape turnToward(Escape escape, Vec3 velocity, std::uint32_t id) const;
  [[nodiscard]] Vec3 withEscape(Vec3 flocking, const Boid& boid, std::uint32_t id) const;

  void accelerate(Population& population, const Steering* steering, Range range) const;
  void jolt(Population& population, Range range) const;
  void limitSpeed(Population& population, Range range) const;
  void travel(Population& population, Range range) const;

  const Params* params_;
  std::uint64_t step_;
  WorldEdge edge_;
  double escapeForce_;
};

}  // namespace flockwork
