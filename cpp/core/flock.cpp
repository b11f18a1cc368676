#include "core/flock.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <string>

#include "core/boundary.hpp"
#include "core/error.hpp"
#include "core/placement.hpp"
#include "core/random.hpp"

namespace flockwork {

namespace {

/// Far beyond any world, yet small enough that products of four such numbers fit a float.
constexpr double kMaxMagnitude = 1e6;

bool isUsable(double value) { return std::abs(value) <= kMaxMagnitude; }

[[noreturn]] void rejectNumber(const std::string& what, double value) {
  std::array<char, 32> text{"NaN"};
  if (!std::isnan(value)) static_cast<void>(std::snprintf(text.data(), text.size(), "%g", value));
  throw FlockError(what + " must be a number from -1000000 to 1000000, but is " + text.data());
}

void requireUsable(std::span<const Boid> boids) {
  for (std::size_t id = 0; id < boids.size(); ++id) {
    const auto check = [id](const char* part, Vec3 vector) {
      for (int axis = 0; axis < 3; ++axis) {
        if (isUsable(vector[axis])) continue;
        rejectNumber(std::string(part) + " " + "xyz"[axis] + " of boid " + std::to_string(id),
                     vector[axis]);
      }
    };
    check("position", boids[id].position);
    check("velocity", boids[id].velocity);
    check("home", boids[id].home);
  }
}

}  // namespace

Flock::Flock(const Params& params, std::uint32_t capacity, Executor& executor)
    : params_(params), population_(capacity), stepper_(capacity, executor) {
  set(params);
}

void Flock::step() { stepper_.advance(params_, step_++, population_); }

void Flock::set(const Params& params) {
  requireRoomFor(params.count);
  const std::uint32_t kept = std::min(population_.owned, params.count);
  const bool gainsDepth = params.dimensions > params_.dimensions;
  params_ = params;
  // Nothing else would ever lift a flat flock out of its plane.
  for (std::uint32_t id = 0; gainsDepth && id < kept; ++id) {
    Vec3& velocity = population_.boids[id].velocity;
    velocity =
        unit(unit(velocity) + Vec3{0, 0, Random(params_, Chance::depth, id, step_).inCube().z}) *
        length(velocity);
  }
  for (std::uint32_t id = kept; id < params_.count; ++id)
    population_.put(id, id, scatteredBoid(params_, id, step_));
  settleFrom(0, params_.count);
}

void Flock::setBoids(std::span<const Boid> boids) {
  requireRoomFor(boids.size());
  requireUsable(boids);
  const auto count = static_cast<std::uint32_t>(boids.size());
  for (std::uint32_t id = 0; id < count; ++id) population_.put(id, id, boids[id]);
  settleFrom(0, count);
}

void Flock::spawn(std::uint32_t count, std::optional<Vec3> centre) {
  const std::uint32_t first = population_.owned;
  requireRoomFor(std::uint64_t{first} + count);
  for (int axis = 0; centre && axis < 3; ++axis) {
    if (!isUsable((*centre)[axis]))
      rejectNumber(std::string("position ") + "xyz"[axis], (*centre)[axis]);
  }
  for (std::uint32_t id = first; id < first + count; ++id) {
    population_.put(
        id, id,
        centre ? boidNear(*centre, count, params_, id, step_) : scatteredBoid(params_, id, step_));
  }
  settleFrom(first, first + count);
}

void Flock::restore(const Params& params, const FlockState& state) {
  requireRoomFor(state.boids.size());
  requireUsable(state.boids);
  params_ = params;
  step_ = state.step;
  setBoids(state.boids);
  std::ranges::copy(state.collisions, population_.collisions.data());
  std::ranges::copy(state.touching, population_.touching.data());
}

FlockState Flock::state() const {
  const std::uint32_t count = population_.owned;
  return {step_, population_.boids.first(count), population_.collisions.first(count),
          population_.touching.first(count)};
}

void Flock::requireRoomFor(std::uint64_t count) const {
  if (count <= capacity()) return;
  throw FlockError("count " + std::to_string(count) + " is above this flock's capacity of " +
                   std::to_string(capacity()) + "; create the flock with a larger capacity");
}

// Sets the count, and brings the boids from `first` on into the world.
void Flock::settleFrom(std::uint32_t first, std::uint32_t count) {
  params_.count = population_.owned = count;
  const WorldEdge edge(params_);
  for (std::uint32_t id = first; id < count; ++id) edge.confine(population_.boids[id]);
}

}  // namespace flockwork
