#include "core/motion.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "core/random.hpp"
#include "core/simd.hpp"
#include "core/urges.hpp"

namespace flockwork {

namespace {

constexpr std::uint32_t kBoidsPerTask = 256;

/// Calls `use(force, field)` for each rule that needs no neighbours and is on.
template <class Use>
void forEachUrge(const Moment& moment, const Use& use) {
  const Params& params = moment.params;
  const auto ifOn = [&]<auto Rule>(double weight, Vec3 OwnForces::* field) {
    const double gain = weight * params.gain();
    if (weight != 0)
      use([&moment, gain](const Boid& boid) { return Rule(boid, moment) * gain; }, field);
  };
  ifOn.template operator()<rules::home>(params.home, &OwnForces::home);
  ifOn.template operator()<rules::level>(params.level, &OwnForces::level);
  ifOn.template operator()<rules::cruise>(params.cruise, &OwnForces::cruise);
  ifOn.template operator()<rules::flee>(moment.predators.empty() ? 0 : params.flee,
                                        &OwnForces::flee);
  ifOn.template operator()<rules::attraction>(params.attraction, &OwnForces::attraction);
}

/// The turn away from the edge. It acts across the heading, because minSpeed would undo a push
/// straight against it.
HWY_INLINE Escape turnFromEdge(const Moment& moment, const Escape& escape, Vec3 heading,
                               std::uint32_t id) {
  Vec3 turn = across(escape.direction, heading);
  if (lengthSquared(turn) < 1e-12)
    turn = across(randomHeading(moment.params, Chance::swerve, id, moment.step), heading);
  return {unit(turn), escape.urgency * simd::clamped(1 - dot(heading, escape.direction), 0, 1)};
}

/// Takes a few hundred boids through the stages of motion. One boid's work is a long chain of
/// roots and divisions; in a short loop for each stage, the chains of several overlap.
class Batch {
 public:
  Batch(const Moment& moment, Population& population, Range range)
      : moment_(&moment),
        params_(&moment.params),
        population_(&population),
        first_(range.begin),
        boids_(&population.boids[first_], range.end - first_),
        ids_(&population.ids[first_]) {}

  void blend(const Steering* steering) {
    for (std::size_t at = 0; at < boids_.size(); ++at)
      acceleration_[at] = toVec3(steering[first_ + at]);
    forEachUrge(*moment_, [&](const auto& force, auto /*field*/) {
      for (std::size_t at = 0; at < boids_.size(); ++at) acceleration_[at] += force(boids_[at]);
    });
    const double maxForce = params_->maxForce;
    for (Vec3& acceleration : std::span(acceleration_).first(boids_.size()))
      acceleration = limited(acceleration, maxForce);
  }

  void turnFromEdges() {
    const WorldEdge edge = moment_->world.edge();  // a copy stays in registers
    // Listed without a branch, which would often be mispredicted.
    std::array<std::size_t, kBoidsPerTask> near;
    std::size_t count = 0;
    for (std::size_t at = 0; at < boids_.size(); ++at) {
      near[count] = at;
      count += edge.isCalmAt(boids_[at].position) ? 0 : 1;
    }
    std::array<Escape, kBoidsPerTask> escapes;
    std::array<Vec3, kBoidsPerTask> headings;
    for (std::size_t at = 0; at < count; ++at)
      escapes[at] = edge.escapeAt(boids_[near[at]].position);
    for (std::size_t at = 0; at < count; ++at) headings[at] = unit(boids_[near[at]].velocity);
    const double force = escapeForce(*params_);
    for (std::size_t at = 0; at < count; ++at) {
      const Escape turn = turnFromEdge(*moment_, escapes[at], headings[at], ids_[near[at]]);
      Vec3& acceleration = acceleration_[near[at]];
      acceleration = acceleration * (1 - turn.urgency) + turn.direction * (turn.urgency * force);
    }
  }

  void swerve(const Threat* threats) {
    for (std::size_t at = 0; at < boids_.size(); ++at) {
      const Threat& threat = threats[first_ + at];
      if (threat.imminence <= 0) continue;
      const Vec3 rest = acceleration_[at] * (1 - swerveOverride(threat, *params_));
      acceleration_[at] = limited(rest + swerveForce(threat, *params_), params_->maxForce);
    }
  }

  void accelerate() {
    const double timeStep = params_->timeStep;
    for (std::size_t at = 0; at < boids_.size(); ++at)
      boids_[at].velocity += acceleration_[at] * timeStep;
    // A uniform draw from -1 to 1 has variance 1/3.
    const double jolt = params_->noise * params_->maxSpeed * std::sqrt(3 * timeStep);
    for (std::size_t at = 0; jolt > 0 && at < boids_.size(); ++at) {
      boids_[at].velocity +=
          Random(*params_, Chance::noise, ids_[at], moment_->step).inCube() * jolt;
    }
  }

  void limitSpeed() {
    using namespace simd;
    constexpr double kStill = 1e-200;
    const auto least = hn::Set(kDoubles, params_->minSpeed * params_->minSpeed);
    const auto most = hn::Set(kDoubles, params_->maxSpeed * params_->maxSpeed);
    std::array<double, kBoidsPerTask + 1> squares;
    std::array<double, kBoidsPerTask + 1> scales;
    for (std::size_t at = 0; at < boids_.size(); ++at)
      squares[at] = lengthSquared(boids_[at].velocity);
    squares[boids_.size()] = 1;
    // In vectors, because V8 turns a scalar clamp into branches, which are mispredicted.
    for (std::size_t at = 0; at < boids_.size(); at += 2) {
      const auto squared = hn::LoadU(kDoubles, &squares[at]);
      hn::StoreU(hn::Sqrt(hn::Min(hn::Max(squared, least), most) / squared), kDoubles, &scales[at]);
    }
    for (std::size_t at = 0; Boid& boid : boids_) {
      if (squares[at] > kStill) {
        boid.velocity = boid.velocity * scales[at];
      } else {
        boid.velocity =
            randomHeading(*params_, Chance::launch, ids_[at], moment_->step) * params_->minSpeed;
      }
      ++at;
    }
  }

  void travel() {
    const double timeStep = params_->timeStep;
    const World& world = moment_->world;
    // A boid that is pressed against a surface patters on it. That is all one contact.
    const double gap = params_->maxSpeed * timeStep / 4;
    const bool isEmpty = world.obstacles().empty();
    const WorldEdge edge = world.edge();  // a copy stays in registers
    const std::uint8_t* const touching = &population_->touching[first_];
    for (std::uint32_t at = 0; Boid& boid : boids_) {
      const Vec3 onward = boid.position + boid.velocity * timeStep;
      if (isEmpty && touching[at] == 0 && edge.contains(onward)) [[likely]] {
        boid.position = onward;
      } else {
        const bool hit = world.travel(boid, timeStep);
        const bool lingers = touching[at] != 0 && world.touches(boid.position, gap);
        population_->noteContact(first_ + at, hit || lingers);
      }
      ++at;
    }
  }

 private:
  const Moment* moment_;
  const Params* params_;
  Population* population_;
  std::uint32_t first_;
  std::span<Boid> boids_;
  const std::uint32_t* ids_;
  std::array<Vec3, kBoidsPerTask> acceleration_;
};

}  // namespace

void move(const Moment& moment, Population& population, const Steering* steering,
          const Threat* threats, Executor& executor) {
  executor.parallelFor(population.owned, kBoidsPerTask, [&](Range range) {
    Batch batch(moment, population, range);
    batch.blend(steering);
    batch.turnFromEdges();
    if (threats != nullptr) batch.swerve(threats);
    batch.accelerate();
    batch.limitSpeed();
    batch.travel();
  });
}

OwnForces ownForcesOn(const Moment& moment, const Boid& boid, std::uint32_t id) {
  OwnForces forces{};
  forEachUrge(moment,
              [&](const auto& force, Vec3 OwnForces::* field) { forces.*field = force(boid); });
  if (moment.world.edge().isCalmAt(boid.position)) return forces;
  const Escape turn =
      turnFromEdge(moment, moment.world.edge().escapeAt(boid.position), unit(boid.velocity), id);
  forces.boundary = turn.direction * (turn.urgency * escapeForce(moment.params));
  return forces;
}

}  // namespace flockwork
