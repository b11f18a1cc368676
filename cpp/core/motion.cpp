#include "core/motion.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "core/random.hpp"

namespace flockwork {

namespace {
constexpr std::uint32_t kBoidsPerTask = 256;
}  // namespace

Motion::Motion(const Params& params, std::uint64_t step)
    : params_(&params), step_(step), edge_(params), escapeForce_(escapeForce(params)) {}

// Aims at home and slows on arrival. A plain pull would leave boids orbiting it.
inline Vec3 Motion::homeForce(const Boid& boid) const {
  if (params_->home == 0) return {};
  const Vec3 wanted =
      limited((boid.home - boid.position) * (1 / (2 * kResponseTime)), params_->maxSpeed);
  return (wanted - boid.velocity) * (params_->home / kResponseTime);
}

// An escape acts across the heading, because minSpeed would undo a push straight against it.
inline Escape Motion::turnToward(Escape escape, Vec3 velocity, std::uint32_t id) const {
  if (escape.urgency == 0) return {};
  const Vec3 heading = unit(velocity);
  Vec3 turn = across(escape.direction, heading);
  if (lengthSquared(turn) < 1e-12)
    turn = across(randomHeading(*params_, Chance::swerve, id, step_), heading);
  return {unit(turn), escape.urgency * std::clamp(1 - dot(heading, escape.direction), 0.0, 1.0)};
}

// An escape takes its share of the acceleration first, and flocking gets the rest.
inline Vec3 Motion::withEscape(Vec3 flocking, const Boid& boid, std::uint32_t id) const {
  const Escape turn = turnToward(edge_.escapeAt(boid.position), boid.velocity, id);
  return flocking * (1 - turn.urgency) + turn.direction * (turn.urgency * escapeForce_);
}

void Motion::accelerate(Population& population, const Steering* steering, Range range) const {
  const double timeStep = params_->timeStep;
  const double maxForce = params_->maxForce;
  Boid* const boids = population.boids.data();

  // Boids near the edge are listed without a branch, which would often be mispredicted.
  std::array<Vec3, kBoidsPerTask> acceleration;
  std::array<std::uint32_t, kBoidsPerTask> nearEdge;
  std::size_t nearEdgeCount = 0;
  for (std::uint32_t index = range.begin; index < range.end; ++index) {
    nearEdge[nearEdgeCount] = index;
    nearEdgeCount += edge_.isCalmAt(boids[index].position) ? 0 : 1;
  }
  for (std::uint32_t index = range.begin; index < range.end; ++index) {
    const Steering& flocking = steering[index];
    acceleration[index - range.begin] =
        limited(Vec3{flocking[0], flocking[1], flocking[2]} + homeForce(boids[index]), maxForce);
  }
  for (const std::uint32_t index : std::span(nearEdge.data(), nearEdgeCount)) {
    Vec3& own = acceleration[index - range.begin];
    own = withEscape(own, boids[index], population.ids[index]);
  }
  for (std::uint32_t index = range.begin; index < range.end; ++index) {
    boids[index].velocity += acceleration[index - range.begin] * timeStep;
  }
}

void Motion::jolt(Population& population, Range range) const {
  // A uniform draw from -1 to 1 has variance 1/3.
  const double size = params_->noise * params_->maxSpeed * std::sqrt(3 * params_->timeStep);
  for (std::uint32_t index = range.begin; index < range.end; ++index) {
    population.boids[index].velocity +=
        Random(*params_, Chance::noise, population.ids[index], step_).inCube() * size;
  }
}

void Motion::limitSpeed(Population& population, Range range) const {
  const double least = params_->minSpeed * params_->minSpeed;
  const double most = params_->maxSpeed * params_->maxSpeed;
  for (std::uint32_t index = range.begin; index < range.end; ++index) {
    Vec3& velocity = population.boids[index].velocity;
    const double squared = lengthSquared(velocity);
    if (squared > 1e-200) {
      velocity = velocity * std::sqrt(std::min(std::max(squared, least), most) / squared);
    } else {
      velocity =
          randomHeading(*params_, Chance::launch, population.ids[index], step_) * params_->minSpeed;
    }
  }
}

void Motion::travel(Population& population, Range range) const {
  const double timeStep = params_->timeStep;
  for (std::uint32_t index = range.begin; index < range.end; ++index) {
    Boid& boid = population.boids[index];
    boid.position += boid.velocity * timeStep;
    population.noteContact(index, edge_.confine(boid));
  }
}

// One boid's work is a long chain of roots and divisions. In short loops, several chains overlap.
void Motion::advance(Population& population, const Steering* steering, Executor& executor) const {
  executor.parallelFor(population.owned, kBoidsPerTask, [&](Range range) {
    accelerate(population, steering, range);
    if (params_->noise > 0) jolt(population, range);
    limitSpeed(population, range);
    travel(population, range);
  });
}

OwnForces Motion::forcesOn(const Boid& boid, std::uint32_t id) const {
  const Escape turn = turnToward(edge_.escapeAt(boid.position), boid.velocity, id);
  return {homeForce(boid), turn.direction * (turn.urgency * escapeForce_)};
}

}  // namespace flockwork
