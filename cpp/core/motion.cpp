#include "core/motion.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "core/edge_turn.hpp"
#include "core/random.hpp"
#include "core/urges.hpp"
#include "core/vec3_pair.hpp"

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

/// Calls `use(a, b)` for places two at a time. An odd one out is both.
template <class Use>
HWY_INLINE void forEachPair(std::size_t count, const Use& use) {
  for (std::size_t at = 0; at < count; at += 2) use(at, std::min(at + 1, count - 1));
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
    using namespace simd;
    const EdgeTurn edge(*moment_);
    // Listed without a branch, which would often be mispredicted.
    std::array<std::size_t, kBoidsPerTask> near;
    std::size_t count = 0;
    forEachPair(boids_.size(), [&](std::size_t a, std::size_t b) {
      const std::uint32_t lanes =
          lanesThat(edge.affects(Vec3Pair::of(boids_[a].position, boids_[b].position)));
      near[count] = a;
      count += lanes & 1;
      near[count] = b;
      count += lanes >> 1 & (b - a);
    });
    forEachPair(count, [&](std::size_t first, std::size_t second) {
      const std::size_t a = near[first];
      const std::size_t b = near[second];
      const auto [force, urgency] = edge.of(boids_[a], boids_[b], ids_[a], ids_[b]);
      (Vec3Pair::of(acceleration_[a], acceleration_[b]) * (both(1) - urgency) + force)
          .store(acceleration_[a], acceleration_[b]);
    });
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
    using namespace simd;
    const Doubles timeStep = both(params_->timeStep);
    // A uniform draw from -1 to 1 has variance 1/3.
    const double jolt = params_->noise * params_->maxSpeed * std::sqrt(3 * params_->timeStep);
    std::array<Vec3, kBoidsPerTask> jolts;
    for (std::size_t at = 0; jolt > 0 && at < boids_.size(); ++at)
      jolts[at] = Random(*params_, Chance::noise, ids_[at], moment_->step).inCube() * jolt;

    const Doubles still = opaque(both(1e-200));
    const Doubles least = both(params_->minSpeed * params_->minSpeed);
    const Doubles most = both(params_->maxSpeed * params_->maxSpeed);
    Boid* const boids = boids_.data();
    forEachPair(boids_.size(), [&](std::size_t a, std::size_t b) {
      Vec3Pair velocity = Vec3Pair::of(boids[a].velocity, boids[b].velocity) +
                          Vec3Pair::of(acceleration_[a], acceleration_[b]) * timeStep;
      if (jolt > 0) velocity = velocity + Vec3Pair::of(jolts[a], jolts[b]);
      const Doubles squared = dot(velocity, velocity);
      (velocity * hn::Sqrt(clamped(squared, least, most) / squared))
          .store(boids[a].velocity, boids[b].velocity);
      const std::uint32_t moving = lanesThat(squared > still);
      if (moving == kBothLanes) [[likely]]
        return;
      if ((moving & 1) == 0) launch(a);
      if ((moving & 2) == 0) launch(b);
    });
  }

  void travel() {
    using namespace simd;
    if (!moment_->world.obstacles().empty()) {
      for (std::size_t at = 0; at < boids_.size(); ++at) travelAlone(at);
      return;
    }
    const Doubles timeStep = both(params_->timeStep);
    const Vec3Pair limit = both(moment_->world.edge().limit());
    const std::uint8_t* const touching = &population_->touching[first_];
    Boid* const boids = boids_.data();
    forEachPair(boids_.size(), [&](std::size_t a, std::size_t b) {
      const Vec3Pair onward = Vec3Pair::of(boids[a].position, boids[b].position) +
                              Vec3Pair::of(boids[a].velocity, boids[b].velocity) * timeStep;
      const std::uint32_t atEdge = lanesThat(isBeyond(onward, limit)) |
                                   (touching[a] != 0 ? 1U : 0) | (touching[b] != 0 ? 2U : 0);
      if (atEdge == 0) [[likely]] {
        onward.store(boids[a].position, boids[b].position);
        return;
      }
      // Each goes the way that it would with any partner, or the sign of a zero could differ.
      for (std::size_t at = a; at <= b; ++at) {
        if ((atEdge >> (at - a) & 1U) != 0) {
          travelAlone(at);
        } else {
          boids[at].position += boids[at].velocity * params_->timeStep;
        }
      }
    });
  }

 private:
  /// For a boid that has no heading to keep.
  [[gnu::noinline]] void launch(std::size_t at) {
    boids_[at].velocity =
        randomHeading(*params_, Chance::launch, ids_[at], moment_->step) * params_->minSpeed;
  }

  void travelAlone(std::size_t at) {
    const World& world = moment_->world;
    Boid& boid = boids_[at];
    const auto index = static_cast<std::uint32_t>(first_ + at);
    const bool hit = world.travel(boid, params_->timeStep);
    // A boid that is pressed against a surface patters on it. That is all one contact.
    const double gap = params_->maxSpeed * params_->timeStep / 4;
    const bool lingers = population_->touching[index] != 0 && world.touches(boid.position, gap);
    population_->noteContact(index, hit || lingers);
  }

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
    batch.travel();
  });
}

OwnForces ownForcesOn(const Moment& moment, const Boid& boid, std::uint32_t id) {
  OwnForces forces{};
  forEachUrge(moment,
              [&](const auto& force, Vec3 OwnForces::* field) { forces.*field = force(boid); });
  const EdgeTurn edge(moment);
  if (simd::lanesThat(edge.affects(simd::both(boid.position))) != 0)
    edge.of(boid, boid, id, id).force.store(forces.boundary, forces.boundary);
  return forces;
}

}  // namespace flockwork
