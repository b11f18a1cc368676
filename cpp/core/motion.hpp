#pragma once

#include <cstdint>

#include "core/avoidance.hpp"
#include "core/executor.hpp"
#include "core/flocking.hpp"
#include "core/moment.hpp"
#include "core/population.hpp"

// The second half of a step, in which each boid reads and writes only itself.
namespace flockwork {

/// The accelerations on a boid that come from neither neighbours nor obstacles.
struct OwnForces {
  Vec3 home, level, cruise, flee, attraction, boundary;
};

/// Moves the owned boids on by one time step. `threats` is null if they do not look out for any.
void move(const Moment& moment, Population& population, const Steering* steering,
          const Threat* threats, Executor& executor);

OwnForces ownForcesOn(const Moment& moment, const Boid& boid, std::uint32_t id);

}  // namespace flockwork
