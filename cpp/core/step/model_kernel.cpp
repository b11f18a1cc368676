#include <algorithm>
#include <array>

#include "core/models/couzin.hpp"
#include "core/models/vicsek.hpp"
#include "core/rules/flee.hpp"
#include "core/step/motion.hpp"
#include "core/step/senses.hpp"
#include "core/step/simd_kernel.hpp"

HWY_BEFORE_NAMESPACE();
namespace flockwork::inline FLOCKWORK_KERNEL {

namespace {

/// Finds what each boid's neighbours make it wish for.
template <class Kind>
struct FindWishes {
  static constexpr std::size_t kAbreast = simd::kAbreast;

  struct State {
    // On ARM, a vector that is value-initialised is not zero.
    HWY_INLINE State() { totals.fill(simd::all(0)); }

    simd::Totals<Kind::kTotals> totals;
  };

  template <std::size_t kBoids>
  HWY_INLINE void see(State* states, const NeighborsOf<kBoids>& neighbors) const {
    using namespace simd;
    const auto sums =
        Kind::sum(neighbors, joined<kBoids>([&](int boid) HWY_ATTR {
                    const auto own =
                        species != nullptr ? species[search->indexOf(neighbors.selfOf(boid))] : 0;
                    return hn::LoadU(kFloats, senses[own].data());
                  }));
    for (std::size_t at = 0; at < Kind::kTotals; ++at)
      forEachBoid(sums[at],
                  [&](int boid, Floats part) HWY_ATTR { states[boid].totals[at] += part; });
  }

  HWY_INLINE static simd::Floats finish(const State& state, const Record& self,
                                        std::uint32_t /*index*/) {
    return Kind::wish(state.totals, self);
  }

  HWY_INLINE void store(std::uint32_t index, simd::Floats wish) const {
    simd::hn::StoreN(wish, simd::kFloats, wishes[index].data(), 3);
  }

  /// By species.
  const simd::Senses* senses;
  /// Null in a flock without any.
  const std::uint8_t* species;
  const NeighborSearch* search;
  Steering* wishes;
};

/// For the models of Vicsek and Couzin. Its steering holds only what pushes boids from outside.
class ModelKernel final : public SimdKernel {
 public:
  ModelKernel(std::uint32_t capacity, Executor& executor)
      : SimdKernel(capacity, executor), wishes_(capacity) {}

  bool steer(const StepContext& context, const Population& population, Slice slice) override {
    return context.params.model == Model::vicsek
               ? findWishes<simd::Vicsek>(context, population, slice)
               : findWishes<simd::Couzin>(context, population, slice);
  }

  // A model's boids do not look out for obstacles. They bounce off them.
  bool castRays(const StepContext& /*context*/, const Population& /*population*/,
                Slice /*slice*/) override {
    return true;
  }
  bool warn(const StepContext& /*context*/, const Population& /*population*/,
            Slice /*slice*/) override {
    return true;
  }

  Steering* steering() override {
    if (!std::exchange(isSteered_, true)) std::fill_n(steering_.data(), owned_, Steering{});
    return steering_.data();
  }

  void move(const StepContext& context, Population& population) override {
    executor_->parallelFor(population.owned, kBoidsPerMove, [&](Range range) HWY_ATTR {
      forEachRun(population, range, [&](std::uint8_t species, Range run) HWY_ATTR {
        if (context.params.model == Model::vicsek) {
          moveRun<simd::Vicsek>(context.of(species), population, run);
        } else {
          moveRun<simd::Couzin>(context.of(species), population, run);
        }
      });
    });
  }

 private:
  template <class Kind>
  bool findWishes(const StepContext& context, const Population& population, Slice slice) {
    isSteered_ = false;
    owned_ = population.owned;
    std::array<simd::Senses, kMaxSpecies> senses{Kind::sensesOf(context.params)};
    for (std::size_t at = 0; context.species != nullptr && at < context.species->size(); ++at)
      senses[at] = Kind::sensesOf((*context.species)[at].params);
    // The model applies the field of view itself.
    const Sight sight{widestReachOf(context), 360, 0, sightOf(context.params).looksAhead};
    return search_.run(
        {population, context.params, sight, {0, population.owned}},
        FindWishes<Kind>{senses.data(),
                         context.species != nullptr ? population.species.data() : nullptr, &search_,
                         wishes_.data()},
        progress_, slice);
  }

  /// A short loop for each stage lets the roots and divisions of several boids overlap.
  template <class Kind>
  void moveRun(const StepContext& context, Population& population, Range run) const {
    const Params& params = context.params;
    const std::span boids(&population.boid[run.begin], run.size());
    const std::uint32_t* const ids = &population.id[run.begin];
    std::array<Vec3, kBoidsPerMove> old;
    std::array<Vec3, kBoidsPerMove> next;
    for (std::size_t at = 0; at < boids.size(); ++at) {
      old[at] = unit(boids[at].velocity);
      if (old[at] == Vec3{}) [[unlikely]]
        old[at] = randomHeading(params, RandomStream::launch, ids[at], context.step);
    }
    const Kind model(params);
    for (std::size_t at = 0; at < boids.size(); ++at) {
      next[at] = model.turn(old[at], forceOf(wishes_[run.begin + at]),
                            Random(params, RandomStream::noise, ids[at], context.step));
    }
    if (isSteered_ || params.attraction != 0 || !context.predators.empty())
      bend(context, boids, run.begin, next.data());

    const double speed = params.maxSpeed;
    for (std::uint32_t at = 0; at < boids.size(); ++at) {
      const Vec3 along = (Kind::kMovesBeforeTurning ? old[at] : next[at]) * speed;
      boids[at].velocity = along;
      travelAlone(context, population, run.begin + at);
      // One that has bounced keeps that heading, or it would stick to the wall.
      if (boids[at].velocity == along) boids[at].velocity = next[at] * speed;
    }
  }

  /// What pushes a boid from outside turns it, and leaves its speed as it is.
  [[gnu::noinline]] void bend(const StepContext& context, std::span<const Boid> boids,
                              std::uint32_t first, Vec3* headings) const {
    const Params& params = context.params;
    for (std::size_t at = 0; at < boids.size(); ++at) {
      Vec3 push = (AttractionRule::steer(boids[at], context) * params.attraction +
                   FleeRule::steer(boids[at], context) * params.flee) *
                  gainOf(params);
      if (isSteered_) push += forceOf(steering_[first + at]);
      if (push == Vec3{}) continue;
      headings[at] = unitOr(headings[at] * params.maxSpeed + push * params.timeStep, headings[at]);
    }
  }

  Buffer<Steering> wishes_;
  std::uint32_t owned_ = 0;
  /// Whether anything has asked for the steering in this step.
  bool isSteered_ = false;
};

}  // namespace

std::unique_ptr<Kernel> newModelKernel(std::uint32_t capacity, Executor& executor) {
  return std::make_unique<ModelKernel>(capacity, executor);
}

}  // namespace flockwork::inline FLOCKWORK_KERNEL
HWY_AFTER_NAMESPACE();
