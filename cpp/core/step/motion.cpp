#include "core/step/motion.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "core/math/random.hpp"
#include "core/math/vec3_pair.hpp"
#include "core/step/edge_turn.hpp"
#include "core/step/rule_list.hpp"

HWY_BEFORE_NAMESPACE();
namespace flockwork::inline FLOCKWORK_KERNEL {

namespace {

/// A rule's weight times the gain, or 0 if it has nothing to do.
template <OwnRule Rule>
double gainFor(const StepContext& context) {
  if constexpr (requires { Rule::isIdle(context); }) {
    if (Rule::isIdle(context)) return 0;
  }
  return context.params.*Rule::kWeight * gainOf(context.params);
}

/// As the stores cannot change the context, what a rule makes of that is worked out only once.
template <OwnRule Rule>
HWY_NOINLINE HWY_FLATTEN void addSteers(const StepContext& context, std::span<const Boid> boids,
                                        double gain, Vec3* HWY_RESTRICT acceleration) {
  for (const Boid& boid : boids) *acceleration++ += Rule::steer(boid, context) * gain;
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
  Batch(const StepContext& context, Population& population, Range range)
      : context_(&context),
        params_(&context.params),
        population_(&population),
        first_(range.begin),
        boids_(&population.boid[first_], range.end - first_),
        ids_(&population.id[first_]) {}

  void blend(const Steering* steering) {
    for (std::size_t at = 0; at < boids_.size(); ++at)
      acceleration_[at] = forceOf(steering[first_ + at]);
    forEachRule(OwnRules(), [&]<class Rule>() HWY_ATTR {
      const double gain = gainFor<Rule>(*context_);
      if (gain != 0) addSteers<Rule>(*context_, boids_, gain, acceleration_.data());
    });
    const simd::Doubles maxForce = simd::both(params_->maxForce);
    forEachPair(boids_.size(), [&](std::size_t a, std::size_t b) HWY_ATTR {
      limited(simd::Vec3Pair::of(acceleration_[a], acceleration_[b]), maxForce)
          .store(acceleration_[a], acceleration_[b]);
    });
  }

  void turnFromEdges() {
    using namespace simd;
    const EdgeTurn edge(*context_);
    // Listed without a branch, which would often be mispredicted.
    std::array<std::size_t, kBoidsPerMove> near;
    std::size_t count = 0;
    forEachPair(boids_.size(), [&](std::size_t a, std::size_t b) HWY_ATTR {
      const std::uint32_t lanes =
          lanesThat(edge.affects(Vec3Pair::of(boids_[a].position, boids_[b].position)));
      near[count] = a;
      count += lanes & 1;
      near[count] = b;
      count += lanes >> 1 & (b - a);
    });
    forEachPair(count, [&](std::size_t first, std::size_t second) HWY_ATTR {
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
    std::array<Vec3, kBoidsPerMove> jolts;
    for (std::size_t at = 0; jolt > 0 && at < boids_.size(); ++at)
      jolts[at] = Random(*params_, RandomStream::noise, ids_[at], context_->step).inCube() * jolt;

    const Doubles still = opaque(both(1e-200));
    const Doubles least = both(params_->minSpeed * params_->minSpeed);
    const Doubles most = both(params_->maxSpeed * params_->maxSpeed);
    Boid* const boids = boids_.data();
    forEachPair(boids_.size(), [&](std::size_t a, std::size_t b) HWY_ATTR {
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

  /// `known` has the clearance of every boid of the population, or is null.
  void travel(const float* known) {
    using namespace simd;
    const World& world = context_->world;
    const Doubles timeStep = both(params_->timeStep);
    const Vec3Pair limit = both(world.edge().limit());
    Boid* const boids = boids_.data();
    std::array<std::uint8_t, kBoidsPerMove> needsCare;
    std::copy_n(&population_->touching[first_], boids_.size(), needsCare.begin());
    const double stride = 1.001 * params_->maxSpeed * params_->timeStep + 2 * World::kSkin;
    if (!world.obstacles().empty()) {
      std::array<float, kBoidsPerMove> found;
      if (known == nullptr) world.findClearances(boids_, found.data());
      const float* const clearances = known != nullptr ? known + first_ : found.data();
      for (std::size_t at = 0, count = boids_.size(); at < count; ++at)
        needsCare[at] |= clearances[at] <= stride ? 1 : 0;
    }

    forEachPair(boids_.size(), [&](std::size_t a, std::size_t b) HWY_ATTR {
      const Vec3Pair onward = Vec3Pair::of(boids[a].position, boids[b].position) +
                              Vec3Pair::of(boids[a].velocity, boids[b].velocity) * timeStep;
      const std::uint32_t mayHit = lanesThat(isBeyond(onward, limit)) |
                                   (needsCare[a] != 0 ? 1U : 0) | (needsCare[b] != 0 ? 2U : 0);
      if (mayHit == 0) [[likely]] {
        onward.store(boids[a].position, boids[b].position);
        return;
      }
      // Each goes the way that it would with any partner, or the sign of a zero could differ.
      for (std::size_t at = a; at <= b; ++at) {
        if ((mayHit >> (at - a) & 1U) != 0) {
          travelAlone(*context_, *population_, static_cast<std::uint32_t>(first_ + at));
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
        randomHeading(*params_, RandomStream::launch, ids_[at], context_->step) * params_->minSpeed;
  }

  const StepContext* context_;
  const Params* params_;
  Population* population_;
  std::uint32_t first_;
  std::span<Boid> boids_;
  const std::uint32_t* ids_;
  std::array<Vec3, kBoidsPerMove> acceleration_;
};

}  // namespace

void moveRange(const StepContext& context, Population& population, const Steering* steering,
               Lookout lookout, Range range) {
  Batch batch(context, population, range);
  batch.blend(steering);
  batch.turnFromEdges();
  if (lookout.threats != nullptr) batch.swerve(lookout.threats);
  batch.accelerate();
  batch.travel(lookout.clearances);
}

void moveBoids(const StepContext& context, Population& population, const Steering* steering,
               Lookout lookout, Executor& executor) {
  executor.parallelFor(population.owned, kBoidsPerMove, [&](Range range) HWY_ATTR {
    moveRange(context, population, steering, lookout, range);
  });
}

[[gnu::cold]] void inspectMotion(const StepContext& context, const Boid& boid, std::uint32_t id,
                                 Inspection& inspection) {
  forEachRule(OwnRules(), [&]<class Rule>() {
    const double gain = gainFor<Rule>(context);
    inspection.forces.push_back(
        {Rule::kName, gain != 0 ? Rule::steer(boid, context) * gain : Vec3{}});
  });
  const EdgeTurn edge(context);
  Vec3 turn{};
  if (simd::lanesThat(edge.affects(simd::both(boid.position))) != 0)
    edge.of(boid, boid, id, id).force.store(turn, turn);
  inspection.forces.push_back({"boundary", turn});
}

}  // namespace flockwork::inline FLOCKWORK_KERNEL
HWY_AFTER_NAMESPACE();
