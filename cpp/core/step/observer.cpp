#include <algorithm>
#include <array>
#include <bit>

#include "core/step/avoidance.hpp"
#include "core/step/flocking.hpp"
#include "core/step/motion.hpp"
#include "core/step/neighborhoods.hpp"
#include "core/step/senses.hpp"
#include "core/step/simd_kernel.hpp"

HWY_BEFORE_NAMESPACE();
namespace flockwork::inline FLOCKWORK_KERNEL {

namespace {

/// Counts each boid's neighbours, and writes their ids too unless `found` is null.
struct ListNeighbors {
  using State = std::uint32_t;
  static constexpr std::size_t kAbreast = 1;

  HWY_INLINE void see(State* count, const Neighbors& neighbors) const {
    const simd::Floats limit = simd::all(reachSquared);
    if (found == nullptr) {
      for (const Quad& quad : neighbors.quads())
        *count += std::popcount(simd::lanesThat(quad.distanceSquared < limit));
      return;
    }
    // Listed without a branch, which would often be mispredicted.
    std::array<Handle, Candidates::kCapacity + 1> within;
    std::uint32_t size = 0;
    for (const Quad& quad : neighbors.quads()) {
      const std::uint32_t lanes = simd::lanesThat(quad.distanceSquared < limit);
      for (std::uint32_t lane = 0; lane < 4; ++lane) {
        within[size] = quad.handles[lane];
        size += lanes >> lane & 1;
      }
    }
    std::uint32_t* const out = found + numbers[search->indexOf(neighbors.self())] + *count;
    const RecordBase base = neighbors.base();
    for (std::uint32_t at = 0; at < size; ++at) out[at] = ids[search->indexOf(base[within[at]])];
    *count += size;
  }

  static State finish(State count, const Record& /*self*/, std::uint32_t /*index*/) {
    return count;
  }

  void store(std::uint32_t index, State count) const {
    if (found == nullptr) numbers[index] = count;
  }

  float reachSquared;
  const NeighborSearch* search;
  const std::uint32_t* ids;
  std::uint32_t* numbers;
  std::uint32_t* found;
};

struct JoinNeighbors {
  using State = bool;

  void see(State /*state*/, const Neighbors& neighbors) const {
    const std::uint32_t own = search->indexOf(neighbors.self());
    neighbors.forEachWithin(radius, [&](const Neighbor& other) {
      if (const std::uint32_t index = search->indexOf(*other.record); index < own)
        sets->join(own, index);
    });
  }

  static State finish(State state, const Record& /*self*/, std::uint32_t /*index*/) {
    return state;
  }
  static void store(std::uint32_t /*index*/, State /*state*/) {}

  double radius;
  const NeighborSearch* search;
  DisjointSets* sets;
};

class SimdObserver final : public Observer {
 public:
  SimdObserver(NeighborSearch& search, std::uint32_t capacity)
      : search_(&search), neighborhoods_(capacity) {}

  std::optional<NeighborhoodSums> sumNeighborhoods(const Params& params,
                                                   const Population& population,
                                                   Slice slice) override {
    return neighborhoods_.sum(params, population, *search_, slice);
  }

  Inspection inspect(const StepContext& context, const Population& population,
                     std::uint32_t index) override {
    Inspection inspection;
    inspectFlocking(context, population, *search_, index, inspection);
    inspectMotion(context, population.boid[index], population.id[index], inspection);
    inspectAvoidance(context, population, index, inspection);
    return inspection;
  }

  void countNeighbors(const Params& params, const Population& population,
                      std::uint32_t* counts) override {
    std::fill_n(counts, population.owned, 0);
    listNeighbors(params, population, counts, nullptr);
  }

  // NOLINTNEXTLINE(readability-non-const-parameter): the visitor writes through both
  void listNeighbors(const Params& params, const Population& population, std::uint32_t* starts,
                     std::uint32_t* ids) override {
    const Sight sight = sightOf(params);
    if (sight.reach == 0) return;
    NeighborSearch::Progress progress(population.size());
    search_->run({population, params, sight, {0, population.owned}},
                 ListNeighbors{static_cast<float>(sight.reach * sight.reach), search_,
                               population.id.data(), starts, ids},
                 progress, {});
  }

  void joinNeighbors(const Params& params, const Population& population, double radius,
                     DisjointSets& sets) override {
    NeighborSearch::Progress progress(population.size());
    search_->run({population, params, {radius, 360, 0, false}, {0, population.owned}},
                 JoinNeighbors{radius, search_, &sets}, progress, {});
  }

 private:
  NeighborSearch* search_;
  Neighborhoods neighborhoods_;
};

}  // namespace

std::unique_ptr<Observer> newObserver(Kernel& kernel, std::uint32_t capacity) {
  return std::make_unique<SimdObserver>(static_cast<SimdKernel&>(kernel).search(), capacity);
}

}  // namespace flockwork::inline FLOCKWORK_KERNEL
HWY_AFTER_NAMESPACE();
