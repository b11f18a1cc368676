#pragma once

#include <cstdint>

#include "core/params.hpp"
#include "core/population.hpp"

// Where new boids start. A boid's start depends on its id alone, so any process can make any boid.
namespace flockwork {

/// Anywhere in the world, with any heading.
Boid scatteredBoid(const Params& params, std::uint32_t id, std::uint64_t step);

/// One of `count` boids in a ball around `centre` that gives each a little room.
Boid boidNear(Vec3 centre, std::uint32_t count, const Params& params, std::uint32_t id,
              std::uint64_t step);

}  // namespace flockwork
