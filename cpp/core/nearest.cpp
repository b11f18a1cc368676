#include "core/nearest.hpp"

#include <algorithm>
#include <numeric>

#include "core/exact_math.hpp"
#include "core/random.hpp"

namespace flockwork {

namespace {

/// The mean number of boids in a boid's own cell.
double crowding(const Grid& grid) {
  const std::uint32_t* const starts = grid.order().cellStarts();
  double pairs = 0;
  for (std::uint32_t cell = 0; cell < grid.order().cellCount(); ++cell) {
    const double boids = starts[cell + 1] - starts[cell];
    pairs += boids * boids;
  }
  return pairs / std::max(1U, grid.size());
}

}  // namespace

inline void NearestList::insert(Handle self, Handle other, float distanceSquared,
                                const Rules& rules) {
  // Ties go by a hash of both ids. The order of cells or of ids would favour one direction.
  const auto id = [&](Handle handle) { return rules.population->ids[rules.grid->indexOf(handle)]; };
  const auto lot = [&](Handle handle) {
    return Random::mix(std::uint64_t{id(self)} << 32 | id(handle));
  };
  std::uint32_t at = size_;
  for (; at > 0; --at) {
    const float before = distancesSquared_[at - 1];
    if (before < distanceSquared ||
        (before == distanceSquared && lot(handles_[at - 1]) < lot(other)))
      break;
    distancesSquared_[at] = before;
    handles_[at] = handles_[at - 1];
  }
  distancesSquared_[at] = distanceSquared;
  handles_[at] = other;
  size_ = std::min(size_ + 1, rules.most);
}

void NearestList::offer(const Neighbors& neighbors, const Rules& rules) {
  using namespace simd;
  // A first cut without branches: narrows the radius for as long as enough boids stay within it.
  float enough = rules.radiusSquared;
  float tooFew = 0;
  for (int round = 0; round < 4; ++round) {
    const float trial = (enough + tooFew) / 2;
    Tally within;
    for (const Quad& quad : neighbors.quads()) within.add(quad.distanceSquared < all(trial));
    const bool suffices = hn::ReduceSum(kFloats, within.lanes()) >= static_cast<float>(rules.most);
    enough = suffices ? trial : enough;
    tooFew = suffices ? tooFew : trial;
  }

  std::array<float, Candidates::kCapacity + 1> distances;
  std::array<Handle, Candidates::kCapacity + 1> handles;
  std::size_t count = 0;
  for (const Quad& quad : neighbors.quads()) {
    const auto squared = lanesOf(quad.distanceSquared);
    for (int lane = 0; lane < 4; ++lane) {
      distances[count] = squared[lane];
      handles[count] = quad.handles[lane];
      count += squared[lane] < enough ? 1 : 0;
    }
  }
  for (std::size_t at = 0; at < count; ++at)
    insert(neighbors.self().handle, handles[at], distances[at], rules);
}

void NearestList::show(const Record& self, Neighbors& neighbors) {
  static constexpr auto kInOrder = [] {
    std::array<std::uint16_t, kMaxNeighbors + 4> picks{};
    std::iota(picks.begin(), picks.end(), 0);
    return picks;
  }();
  std::fill_n(&handles_[size_], 4, self.handle);
  neighbors.look(self, handles_.data(), {kInOrder.data(), size_});
}

double buildForNearest(Grid& grid, const Population& population, const Params& params,
                       const Sight& sight, Executor& executor) {
  const double wanted = 2.0 + sight.nearest;
  double width = sight.reach;
  for (int round = 0;; ++round) {
    grid.build(population, params, sight, width, executor);
    const double excess = crowding(grid) / wanted;
    if (excess < 2 || width == kMinLength || round == 3) return width;
    width = std::max(kMinLength, width / sideOfVolume(excess, params.dimensions));
  }
}

}  // namespace flockwork
