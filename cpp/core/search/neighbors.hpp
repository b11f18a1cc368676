#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "core/math/simd.hpp"
#include "core/search/candidates.hpp"
#include "core/search/grid.hpp"
#include "core/search/shortlist.hpp"

HWY_BEFORE_NAMESPACE();
namespace flockwork::inline FLOCKWORK_KERNEL {

/// Four boids as one boid sees them, for each of kBoids side by side.
template <std::size_t kBoids>
struct QuadOf {
  using Lanes = simd::Blocks<kBoids>;
  /// The offset to each.
  Lanes x, y, z;
  /// NaN for any that it does not see, such as itself, so a test of radius rejects those too.
  Lanes distanceSquared;
  /// The square of each offset's dot product with the boid's velocity, with its sign kept.
  /// Only if the sight needs a heading.
  Lanes aheadSquared;
  std::array<Handle, 4 * kBoids> handles;
};
using Quad = QuadOf<1>;

/// What each of kBoids boids sees: all others within reach, and a few just beyond it.
template <std::size_t kBoids>
class NeighborsOf {
 public:
  using Lanes = simd::Blocks<kBoids>;

  // NOLINTNEXTLINE(*-member-init): quads are written before they are read
  explicit NeighborsOf(const Grid& grid) : optics_(grid.optics()), base_(grid.base()) {}

  /// Measures the boids on kBoids lists, which are those of consecutive slots.
  HWY_INLINE void look(const Shortlist* lists) {
    selves_ = &base_[base_.handleOf(lists->slot)];
    if (optics_.needsHeading) {
      measure<true>(lists);
    } else {
      measure<false>(lists);
    }
  }

  /// The same, for callers that need not add their own copy to the download.
  HWY_NOINLINE void lookOutOfLine(const Shortlist& list) { look(&list); }

  [[nodiscard]] RecordBase base() const { return base_; }
  [[nodiscard]] const Record& self() const
    requires(kBoids == 1)
  {
    return *selves_;
  }
  [[nodiscard]] const Record& selfOf(int boid) const { return selves_[boid]; }
  [[nodiscard]] std::span<const QuadOf<kBoids>> quads() const { return {quads_.data(), end_}; }

  /// From now on it does not see those for which `test(quad)` holds.
  template <class Test>
  HWY_INLINE void overlook(const Test& test) {
    for (QuadOf<kBoids>& quad : std::span(quads_.data(), end_))
      quad.distanceSquared = simd::hn::Or(quad.distanceSquared, simd::bitsOf<Lanes>(test(quad)));
  }

  /// Each boid's own velocity, and its speed in the fourth lane.
  [[nodiscard]] HWY_INLINE Lanes ownMotion() const {
    using namespace simd;
    return joined<kBoids>(
        [&](int boid) HWY_ATTR { return hn::Load(kFloats, selves_[boid].velocity.data()); });
  }

  template <class Callback>
  void forEachWithin(double radius, const Callback& callback) const
    requires(kBoids == 1)
  {
    const auto limit = static_cast<float>(radius * radius);
    for (const Quad& quad : quads()) {
      const auto squared = simd::lanesOf(quad.distanceSquared);
      const auto x = simd::lanesOf(quad.x);
      const auto y = simd::lanesOf(quad.y);
      const auto z = simd::lanesOf(quad.z);
      for (int lane = 0; lane < 4; ++lane) {
        if (squared[lane] < limit)
          callback(
              Neighbor{&base_[quad.handles[lane]], {x[lane], y[lane], z[lane]}, squared[lane]});
      }
    }
  }

 private:
  template <bool kNeedsHeading>
  HWY_INLINE void measure(const Shortlist* given) {
    using namespace simd;
    std::array<Shortlist, kBoids> lists;  // a copy stays in registers
    for (std::size_t boid = 0; boid < kBoids; ++boid) lists[boid] = given[boid];
    const hn::DFromV<Lanes> floats;
    const hn::RebindToUnsigned<decltype(floats)> words;
    // The fixed coordinates, with the handle in the fourth lane.
    const auto placeOf = [](const Record& record)
                             HWY_ATTR { return hn::Load(kWords, record.fixed.data()); };
    const auto own = joined<kBoids>(
        [&](int boid) HWY_ATTR { return hn::InsertLane(placeOf(selves_[boid]), 3, Handle{0}); });
    const auto ownHandle =
        joined<kBoids>([&](int boid) HWY_ATTR { return hn::Set(kWords, selves_[boid].handle); });
    const auto& [unitX, unitY, unitZ] = optics_.lengthPerFixed;
    const std::array unit{all<Lanes>(unitX), all<Lanes>(unitY), all<Lanes>(unitZ)};
    const Lanes motion = ownMotion();
    const std::array velocity{hn::Broadcast<0>(motion), hn::Broadcast<1>(motion),
                              hn::Broadcast<2>(motion)};
    const Lanes speed = hn::Broadcast<3>(motion);
    const Lanes edge = all<Lanes>(optics_.signedCosineSquared) * speed * speed;
    const Lanes signBit = signBit_;
    const RecordBase base = base_;

    const std::size_t longest = std::max(lists.front().size, lists.back().size);
    const auto fetch = [&](std::size_t first) {
      std::array<std::array<Handle, 4>, kBoids> handles;
      for (std::size_t boid = 0; boid < kBoids; ++boid) {
        // The shorter of two lists goes on with its padding.
        const std::uint16_t* const pick =
            lists[boid].picks +
            (kBoids > 1 ? std::min<std::size_t>(first, lists[boid].size) : first);
        const Handle* const table = lists[boid].handles;
        handles[boid] = {table[pick[0]], table[pick[1]], table[pick[2]], table[pick[3]]};
      }
      return handles;
    };
    std::size_t first = 0;
    // One boid's handles are fetched ahead, which shortens a chain of loads. Those of two would not
    // fit in registers.
    auto next = fetch(first);
    QuadOf<kBoids>* quad = quads_.data();
    do {
      const auto handles = kBoids == 1 ? std::exchange(next, fetch(first + 4)) : fetch(first);
      const auto offset = [&](int lane) HWY_ATTR {
        return joined<kBoids>([&](int boid)
                                  HWY_ATTR { return placeOf(base[handles[boid][lane]]); }) -
               own;
      };
      const auto fixed = transpose(offset(0), offset(1), offset(2), offset(3));
      hn::Store(fixed.w, words, quad->handles.data());
      const Lanes x = quad->x = signedToFloats(fixed.x) * unit[0];
      const Lanes y = quad->y = signedToFloats(fixed.y) * unit[1];
      const Lanes z = quad->z = signedToFloats(fixed.z) * unit[2];
      const auto isSelf = hn::RebindMask(floats, fixed.w == ownHandle);
      Lanes squared = hn::Or(x * x + y * y + z * z, bitsOf<Lanes>(isSelf));
      if constexpr (kNeedsHeading) {
        const Lanes ahead = x * velocity[0] + y * velocity[1] + z * velocity[2];
        quad->aheadSquared = ahead * hn::AndNot(signBit, ahead);
        // v.r < cos(fieldOfView / 2) |v| |r|, with both sides squared.
        squared = hn::Or(squared, bitsOf<Lanes>(quad->aheadSquared < edge * squared));
      }
      quad->distanceSquared = squared;
      ++quad;
    } while ((first += 4) < longest);
    end_ = quad;
  }

  Optics optics_;
  RecordBase base_;
  const Record* selves_ = nullptr;
  QuadOf<kBoids>* end_ = nullptr;
  Lanes signBit_ = simd::opaque(simd::all<Lanes>(-0.0F));
  alignas(64) std::array<QuadOf<kBoids>, Candidates::kCapacity / 4> quads_;
};
using Neighbors = NeighborsOf<1>;

}  // namespace flockwork::inline FLOCKWORK_KERNEL
HWY_AFTER_NAMESPACE();
