#include "core/placement.hpp"

#include <algorithm>

#include "core/exact_math.hpp"
#include "core/random.hpp"

namespace flockwork {

namespace {

Vec3 anyVelocity(const Params& params, Random& random) {
  return random.direction() * ((params.minSpeed + params.maxSpeed) / 2);
}

}  // namespace

Boid scatteredBoid(const Params& params, std::uint32_t id, std::uint64_t step) {
  Random random(params, Chance::placement, id, step);
  Vec3 position = random.inCube();
  // Short of the walls, which leaves room to turn.
  const double spread = params.boundary == Boundary::walls ? 0.45 : 0.5;
  for (int axis = 0; axis < 3; ++axis) position[axis] *= params.size[axis] * spread;
  return {position, anyVelocity(params, random), {}};
}

Boid boidNear(Vec3 centre, std::uint32_t count, const Params& params, std::uint32_t id,
              std::uint64_t step) {
  Random random(params, Chance::placement, id, step);
  const double radius = params.separationRadius / 2 * sideOfVolume(count - 1, params.dimensions);
  const Vec3 position = count > 1 ? centre + random.inBall() * radius : centre;
  return {position, anyVelocity(params, random), {}};
}

}  // namespace flockwork
