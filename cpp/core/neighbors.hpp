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

  /// The square of each offset's dot product with a velocity, with its sign kept.
  [[nodiscard]] HWY_INLINE simd::Floats aheadSquared(
      const std::array<simd::Floats, 3>& velocity) const {
    const simd::Floats ahead = x * velocity[0] + y * velocity[1] + z * velocity[2];
    return ahead * simd::hn::Abs(ahead);
  }
};

using QuadRecords = std::array<const Record*, 4>;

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
  explicit Neighbors(const Optics& optics) : optics_(optics) {}

  /// Measures the boids `table[picks[i]]`. Picks of `self` must follow, up to a multiple of four.
  HWY_INLINE void look(const Record& self, const Record* const* table,
                       std::span<const std::uint16_t> picks) {
    self_ = &self;
    table_ = table;
    picks_ = picks.data();
    quadCount_ = (picks.size() + 3) / 4;
    if (optics_.allRound) {
      measure<true>();
    } else {
      measure<false>();
    }
  }

  [[nodiscard]] const Record& self() const { return *self_; }
  [[nodiscard]] std::span<const Quad> quads() const { return {quads_.data(), quadCount_}; }

  template <class Visit>
  HWY_INLINE void forEachQuad(const Visit& visit) const {
    const std::uint16_t* pick = picks_;
    for (const Quad& quad : quads()) {
      visit(quad, recordsAt(table_, pick));
      pick += 4;
    }
  }

  template <class Visit>
  void forEachWithin(double radius, const Visit& visit) const {
    const auto limit = static_cast<float>(radius * radius);
    forEachQuad([&](const Quad& quad, const QuadRecords& records) {
      const auto squared = simd::lanesOf(quad.distanceSquared);
      const auto x = simd::lanesOf(quad.x);
      const auto y = simd::lanesOf(quad.y);
      const auto z = simd::lanesOf(quad.z);
      for (int lane = 0; lane < 4; ++lane) {
        if (squared[lane] < limit)
          visit(Neighbor{records[lane], {x[lane], y[lane], z[lane]}, squared[lane]});
      }
    });
  }

 private:
  static HWY_INLINE QuadRecords recordsAt(const Record* const* table, const std::uint16_t* pick) {
    return {table[pick[0]], table[pick[1]], table[pick[2]], table[pick[3]]};
  }

  template <bool kAllRound>
  HWY_INLINE void measure() {
    using namespace simd;
    // The fixed coordinates, with the slot in the fourth lane.
    const auto place = [](const Record* record) { return hn::Load(kWords, record->fixed.data()); };
    const Words own = place(self_);
    const auto unit = allOf(optics_.lengthPerFixed);
    const auto velocity = allOf(self_->velocity);
    const Floats edge = all(optics_.signedCosineSquared * self_->speed * self_->speed);
    const Record* const* const table = table_;

    const std::uint16_t* pick = picks_;
    for (Quad& quad : std::span(quads_.data(), quadCount_)) {
      const auto [a, b, c, d] = recordsAt(table, pick);
      pick += 4;
      const auto fixed = transpose(place(a) - own, place(b) - own, place(c) - own, place(d) - own);
      quad.x = signedToFloats(fixed.x) * unit[0];
      quad.y = signedToFloats(fixed.y) * unit[1];
      quad.z = signedToFloats(fixed.z) * unit[2];
      const Floats squared = quad.x * quad.x + quad.y * quad.y + quad.z * quad.z;

      // The bits of a mask are those of a NaN.
      Floats hidden = hn::BitCast(kFloats, hn::VecFromMask(kWords, fixed.w == hn::Zero(kWords)));
      if constexpr (!kAllRound) {
        // v.r < cos(fieldOfView / 2) |v| |r|, with both sides squared.
        hidden =
            hn::Or(hidden, hn::VecFromMask(kFloats, quad.aheadSquared(velocity) < edge * squared));
      }
      quad.distanceSquared = hn::Or(squared, hidden);
    }
  }

  Optics optics_;
  const Record* self_ = nullptr;
  const Record* const* table_ = nullptr;
  const std::uint16_t* picks_ = nullptr;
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
  Neighbors neighbors(grid.optics());
  for (CellWalk walk(grid, slots); walk.next();) {
    Range members = walk.members();
    while (members.begin < members.end && !wants(members.begin)) ++members.begin;
    if (members.begin == members.end) continue;
    candidates.forEachBatch(walk.findRuns(), members.begin, [&] {
      for (std::uint32_t slot = members.begin; slot < members.end; ++slot) {
        if (!wants(slot)) continue;
        neighbors.look(grid.records()[slot], candidates.records(), candidates.sift(slot));
        see(slot, neighbors);
      }
    });
  }
}

}  // namespace flockwork
