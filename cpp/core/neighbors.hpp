#pragma once

#include <array>
#include <cstdint>

#include "core/candidates.hpp"
#include "core/cell_walk.hpp"
#include "core/grid.hpp"
#include "core/simd.hpp"

namespace flockwork {

/// Four boids as one boid sees them.
struct Quad {
  /// The offset to each.
  simd::Floats x, y, z;
  /// NaN for any that it does not see, such as itself, so a test of radius rejects those too.
  simd::Floats distanceSquared;
  std::array<Handle, 4> handles;

  /// The square of each offset's dot product with a velocity, with its sign kept.
  [[nodiscard]] HWY_INLINE simd::Floats aheadSquared(
      const std::array<simd::Floats, 3>& velocity) const {
    const simd::Floats ahead = x * velocity[0] + y * velocity[1] + z * velocity[2];
    return ahead * simd::hn::Abs(ahead);
  }
};

/// One of them, for the code that takes neighbours one at a time.
struct Neighbor {
  const Record* record;
  Vec3 offset;
  double distanceSquared;
};

/// What one boid sees: all others within reach, and a few just beyond it.
class Neighbors {
 public:
  // NOLINTNEXTLINE(*-member-init): quads are written before they are read
  explicit Neighbors(const Grid& grid) : optics_(grid.optics()), base_(grid.base()) {}

  /// Measures the boids `table[picks[i]]`. Picks of `self` must follow, up to a multiple of four.
  HWY_INLINE void look(const Record& self, const Handle* table,
                       std::span<const std::uint16_t> picks) {
    self_ = &self;
    quadCount_ = (picks.size() + 3) / 4;
    if (optics_.allRound) {
      measure<true>(table, picks.data());
    } else {
      measure<false>(table, picks.data());
    }
  }

  [[nodiscard]] RecordBase base() const { return base_; }
  [[nodiscard]] const Record& self() const { return *self_; }
  [[nodiscard]] std::span<const Quad> quads() const { return {quads_.data(), quadCount_}; }

  template <class Visit>
  void forEachWithin(double radius, const Visit& visit) const {
    const auto limit = static_cast<float>(radius * radius);
    for (const Quad& quad : quads()) {
      const auto squared = simd::lanesOf(quad.distanceSquared);
      const auto x = simd::lanesOf(quad.x);
      const auto y = simd::lanesOf(quad.y);
      const auto z = simd::lanesOf(quad.z);
      for (int lane = 0; lane < 4; ++lane) {
        if (squared[lane] < limit)
          visit(Neighbor{&base_[quad.handles[lane]], {x[lane], y[lane], z[lane]}, squared[lane]});
      }
    }
  }

 private:
  template <bool kAllRound>
  HWY_INLINE void measure(const Handle* table, const std::uint16_t* pick) {
    using namespace simd;
    // The fixed coordinates, with the handle in the fourth lane.
    const auto place = [base = base_](Handle handle) {
      return hn::Load(kWords, base[handle].fixed.data());
    };
    const Words ownHandle = hn::Set(kWords, self_->handle);
    const Words own = hn::InsertLane(place(self_->handle), 3, Handle{0});
    const auto unit = allOf(optics_.lengthPerFixed);
    const auto velocity = allOf(self_->velocity);
    const Floats edge = all(optics_.signedCosineSquared * self_->speed * self_->speed);

    for (Quad& quad : std::span(quads_.data(), quadCount_)) {
      const auto offset = [&](int lane) { return place(table[pick[lane]]) - own; };
      const auto fixed = transpose(offset(0), offset(1), offset(2), offset(3));
      pick += 4;
      hn::Store(fixed.w, kWords, quad.handles.data());
      quad.x = signedToFloats(fixed.x) * unit[0];
      quad.y = signedToFloats(fixed.y) * unit[1];
      quad.z = signedToFloats(fixed.z) * unit[2];
      const Floats squared = quad.x * quad.x + quad.y * quad.y + quad.z * quad.z;

      // The bits of a mask are those of a NaN.
      Floats hidden = hn::BitCast(kFloats, hn::VecFromMask(kWords, fixed.w == ownHandle));
      if constexpr (!kAllRound) {
        // v.r < cos(fieldOfView / 2) |v| |r|, with both sides squared.
        hidden =
            hn::Or(hidden, hn::VecFromMask(kFloats, quad.aheadSquared(velocity) < edge * squared));
      }
      quad.distanceSquared = hn::Or(squared, hidden);
    }
  }

  Optics optics_;
  RecordBase base_;
  const Record* self_ = nullptr;
  std::size_t quadCount_ = 0;
  std::array<Quad, Candidates::kCapacity / 4> quads_;
};

/// Calls `see(slot, neighbors)` for each slot in the range that is wanted: once, or in a crowd
/// several times with a part of the neighbours each. What a slot is given does not depend on the
/// range that it is in.
template <class Wants, class See>
HWY_INLINE void forEachNeighborhood(const Grid& grid, Range slots, const Wants& wants,
                                    const See& see) {
  Candidates candidates(grid);
  Neighbors neighbors(grid);
  for (CellWalk walk(grid, slots); walk.next();) {
    Range members = walk.members();
    while (members.begin < members.end && !wants(members.begin)) ++members.begin;
    if (members.begin == members.end) continue;
    candidates.forEachBatch(walk.findRuns(), members.begin, [&] {
      for (std::uint32_t slot = members.begin; slot < members.end; ++slot) {
        if (!wants(slot)) continue;
        neighbors.look(grid.records()[slot], candidates.handles(), candidates.sift(slot));
        see(slot, neighbors);
      }
    });
  }
}

}  // namespace flockwork
