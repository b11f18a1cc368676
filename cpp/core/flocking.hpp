#pragma once

#include <array>
#include <cstdint>

#include "core/executor.hpp"
#include "core/grid.hpp"
#include "core/params.hpp"
#include "core/population.hpp"

namespace flockwork {

/// The acceleration that each neighbour rule asks for, weight included.
struct FlockingForces {
  Vec3 separation, alignment, cohesion, view;
};

/// The sum of those, which is all that a step keeps: x, y, z, and padding to one vector store.
using Steering = std::array<float, 4>;

/// What the neighbour rules read.
struct FlockingInput {
  const Params& params;
  const Population& population;
  const Grid& grid;
  std::uint64_t step;
};

/// Writes each boid's steering, in the population's order.
void steerByNeighbors(const FlockingInput& input, Executor& executor, Steering* steering);

FlockingForces flockingForcesAt(const FlockingInput& input, std::uint32_t slot);

}  // namespace flockwork
