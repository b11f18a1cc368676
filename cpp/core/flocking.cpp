#include "core/flocking.hpp"

#include <algorithm>

#include "core/draft.hpp"
#include "core/neighbors.hpp"
#include "core/rules.hpp"

namespace flockwork {

namespace {

using namespace simd;

/// One rule's parameters, in the kernel's precision.
struct Tuning {
  Tuning(double weight, double radius, const Params& params)
      : gain(static_cast<float>(weight * params.gain())),
        radius(static_cast<float>(radius)),
        radiusSquared(weight > 0 ? static_cast<float>(radius * radius) : 0) {}

  float gain, radius, radiusSquared;
};

/// What one boid has summed over its neighbours so far.
struct Sums {
  Floats separation = all(0), alignment = all(0), alignmentCounts = all(0), cohesion = all(0),
         view = all(0);
};

struct SumsWithDraft : Sums {
  rules::Draft draft;
};

struct Forces {
  Floats separation, alignment, cohesion, view, draft;
};

/// Applies the rules that are on. Separation and cohesion read the same numbers, and share a loop.
/// One loop for all measured slower.
class RuleSet {
 public:
  RuleSet(const Moment& moment, const Population& population)
      : params_(&moment.params),
        ids_(population.ids.data()),
        step_(moment.step),
        separation_(params_->separation, params_->separationRadius, *params_),
        alignment_(params_->alignment, params_->alignmentRadius, *params_),
        cohesion_(params_->cohesion, params_->cohesionRadius, *params_),
        view_(params_->view, params_->viewRadius, *params_),
        maxSpeed_(static_cast<float>(params_->maxSpeed)) {}

  /// `sums` has one for each boid.
  template <std::size_t kBoids>
  HWY_INLINE void see(Sums* sums, const NeighborsOf<kBoids>& neighbors) const {
    using V = Blocks<kBoids>;
    const auto add = [sums](Floats Sums::* field, V totals) {
      forEachBoid(totals, [&](int boid, Floats total) { sums[boid].*field += total; });
    };
    rules::SeparationSum separation(all<V>(separation_.radiusSquared));
    rules::CohesionSum cohesion(all<V>(cohesion_.radiusSquared));
    for (const auto& quad : neighbors.quads()) {
      separation.add(quad);
      cohesion.add(quad);
    }
    add(&Sums::cohesion, cohesion.total());
    add(&Sums::separation, separation.total(neighbors));
    if (alignment_.gain > 0) {
      const auto [sum, counts] = rules::alignmentSum(neighbors, all<V>(alignment_.radiusSquared));
      add(&Sums::alignment, sum);
      add(&Sums::alignmentCounts, counts);
    }
    if (view_.gain > 0) add(&Sums::view, rules::viewSum(neighbors, all<V>(view_.radiusSquared)));
  }

  HWY_INLINE void see(Sums& sums, const Neighbors& neighbors) const { see(&sums, neighbors); }

  void see(SumsWithDraft& sums, const Neighbors& neighbors) const {
    see(&sums, neighbors);
    if (params_->draft > 0) sums.draft.see(neighbors, params_->viewRadius);
  }

  [[nodiscard]] HWY_INLINE Forces weigh(const Sums& sums, const Record& record,
                                        std::uint32_t index) const {
    const rules::Self self{params_, &record, &ids_[index], step_};
    return {
        rules::separation(sums.separation, separation_.radius, self) * all(separation_.gain),
        rules::alignment(sums.alignment, sums.alignmentCounts, maxSpeed_, self) *
            all(alignment_.gain),
        rules::cohesion(sums.cohesion, cohesion_.radius) * all(cohesion_.gain),
        view_.gain > 0 ? rules::view(sums.view, view_.radius, self) * all(view_.gain) : all(0),
        all(0),
    };
  }

  [[nodiscard]] Forces weigh(const SumsWithDraft& sums, const Record& record,
                             std::uint32_t index) const {
    Forces forces = weigh(static_cast<const Sums&>(sums), record, index);
    forces.draft =
        fromVec3(sums.draft.steer(record, *params_) * (params_->draft * params_->gain()));
    return forces;
  }

 private:
  const Params* params_;
  const std::uint32_t* ids_;
  std::uint64_t step_;
  Tuning separation_, alignment_, cohesion_, view_;
  float maxSpeed_;
};

template <class RuleSums>
struct SteerAll : RuleSet {
  using State = RuleSums;

  [[nodiscard]] bool wants(std::uint32_t index) const { return index < owned; }

  [[nodiscard]] HWY_INLINE Floats finish(const State& sums, const Record& self,
                                         std::uint32_t index) const {
    const Forces forces = weigh(sums, self, index);
    return (forces.separation + forces.alignment) + (forces.cohesion + forces.view) + forces.draft;
  }

  HWY_INLINE void store(std::uint32_t index, Floats total) const {
    hn::StoreU(total, kFloats, steering[index].data());
  }

  Steering* steering;
  std::uint32_t owned;
};

/// Draft takes neighbours one at a time. The other rules can take several boids at once.
struct SteerAbreast : SteerAll<Sums> {
  static constexpr std::size_t kAbreast = simd::kAbreast;
};

struct InspectOne {
  using State = SumsWithDraft;

  [[nodiscard]] bool wants(std::uint32_t other) const { return other == index; }

  void see(State& sums, const Neighbors& neighbors) const {
    rules.see(sums, neighbors);
    neighbors.forEachWithin(
        reach, [&](const Neighbor& other) { seen->push_back(search->indexOf(*other.record)); });
  }

  [[nodiscard]] Forces finish(const State& sums, const Record& self,
                              std::uint32_t /*index*/) const {
    return rules.weigh(sums, self, index);
  }

  void store(std::uint32_t /*index*/, const Forces& found) const {
    *forces = {simd::toVec3(found.separation), simd::toVec3(found.alignment),
               simd::toVec3(found.cohesion), simd::toVec3(found.view), simd::toVec3(found.draft)};
  }

  RuleSet rules;
  const NeighborSearch* search;
  double reach;
  std::uint32_t index;
  FlockingForces* forces;
  std::vector<std::uint32_t>* seen;
};

}  // namespace

bool steerByNeighbors(const Moment& moment, const Population& population, NeighborSearch& search,
                      Steering* steering, Slice slice) {
  const Params& params = moment.params;
  const RuleSet rules(moment, population);
  if (params.reach() == 0) {
    std::fill_n(steering, population.size(), Steering{});
    return true;
  }
  const auto run = [&](const auto& visitor) {
    return search.run(population, params, params.sight(), visitor, slice);
  };
  return params.draft > 0 ? run(SteerAll<SumsWithDraft>{rules, steering, population.owned})
                          : run(SteerAbreast{{rules, steering, population.owned}});
}

FlockingForces inspectFlocking(const Moment& moment, const Population& population,
                               NeighborSearch& search, std::uint32_t index,
                               std::vector<std::uint32_t>& neighbors) {
  const Params& params = moment.params;
  FlockingForces forces{};
  if (params.reach() == 0) return forces;
  neighbors.reserve(population.size());  // a task must not throw
  search.run(population, params, params.sight(),
             InspectOne{{moment, population}, &search, params.reach(), index, &forces, &neighbors});
  for (std::uint32_t& neighbor : neighbors) neighbor = population.ids[neighbor];
  return forces;
}

}  // namespace flockwork
