#pragma once

#include <cstdint>

#include "core/executor.hpp"
#include "core/math/simd.hpp"
#include "core/population.hpp"
#include "core/step/context.hpp"
#include "core/step/rays.hpp"
#include "core/step/steering.hpp"

// The second half of a step, in which each boid reads and writes only itself.
HWY_BEFORE_NAMESPACE();
namespace flockwork::inline FLOCKWORK_KERNEL {

/// Moves the owned boids on by one time step. `lookout` is empty if they cast no rays.
void moveBoids(const StepContext& context, Population& population, const Steering* steering,
               Lookout lookout, Executor& executor);

inline constexpr std::uint32_t kBoidsPerMove = Clearance::kBatch;

/// The same for up to kBoidsPerMove of them.
void moveRange(const StepContext& context, Population& population, const Steering* steering,
               Lookout lookout, Range range);

/// Moves one boid at its velocity, and counts what it hits.
HWY_INLINE void travelAlone(const StepContext& context, Population& population,
                            std::uint32_t index) {
  const Params& params = context.params;
  Boid& boid = population.boid[index];
  const bool hit = context.world.travel(boid, params.timeStep);
  // A boid that is pressed against a surface patters on it. That is all one contact.
  const double gap = params.maxSpeed * params.timeStep / 4;
  const bool lingers = population.touching[index] != 0 && context.world.touches(boid.position, gap);
  population.noteContact(index, hit || lingers);
}

/// Adds the forces on one boid that come from neither neighbours nor obstacles.
void inspectMotion(const StepContext& context, const Boid& boid, std::uint32_t id,
                   Inspection& inspection);

}  // namespace flockwork::inline FLOCKWORK_KERNEL
HWY_AFTER_NAMESPACE();
