#pragma once

#include <array>
#include <cstddef>

#include "core/step/simd_rule.hpp"

// What the models in core/models share. A model is made from Params, and has:
//
//     sensesOf(params)             up to four numbers that `sum` needs, such as squared radii
//     kTotals                      how many vectors it keeps for a boid
//     sum(neighbors, senses)       those vectors, which add up over the parts of a crowd
//     wish(totals, self)           the one vector that `turn` needs of them
//     turn(heading, wish, random)  the new heading, at length 1
//     kMovesBeforeTurning          whether a step goes along the old heading
HWY_BEFORE_NAMESPACE();
namespace flockwork::inline FLOCKWORK_KERNEL::simd {

using Senses = std::array<float, 4>;

inline float squared(double radius) { return static_cast<float>(radius * radius); }

/// Adds the unit headings of those in a quad that are counted. One at rest has none.
template <class V, std::size_t kBoids>
HWY_INLINE void addHeadings(OffsetSums<V>& sums, const NeighborsOf<kBoids>& neighbors,
                            const QuadOf<kBoids>& quad, hn::Mask<hn::DFromV<V>> isCounted) {
  const auto motion = [&, base = neighbors.base()](int lane) HWY_ATTR {
    return joined<kBoids>([&](int boid) HWY_ATTR {
      return hn::Load(kFloats, base[quad.handles[4 * boid + lane]].velocity.data());
    });
  };
  const Rows<V> motions = transpose(motion(0), motion(1), motion(2), motion(3));
  const V speed = motions.w;
  sums.add(motions, onlyIf(hn::And(isCounted, speed > all<V>(1e-30F)), all<V>(1) / speed));
}

}  // namespace flockwork::inline FLOCKWORK_KERNEL::simd
HWY_AFTER_NAMESPACE();
