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
  /// The square of each offset's dot product with the boid's velocity, with its sign kept.
  /// Only if the sight needs a heading.
  simd::Floats aheadSquared;
  std::array<Handle, 4> handles;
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

  /// This many picks of the boid itself must follow a list, which is read a turn ahead.
  static constexpr std::size_t kPadding = 8;

  /// Measures the boids `table[picks[i]]`.
  HWY_INLINE void look(const Record& self, const Handle* table,
                       std::span<const std::uint16_t> picks) {
    self_ = &self;
    if (optics_.needsHeading) {
      measure<true>(table, picks);
    } else {
      measure<false>(table, picks);
    }
  }

  [[nodiscard]] RecordBase base() const { return base_; }
  [[nodiscard]] const Record& self() const { return *self_; }
  [[nodiscard]] std::span<const Quad> quads() const { return {quads_.data(), end_}; }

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
  template <bool kNeedsHeading>
  HWY_INLINE void measure(const Handle* table, std::span<const std::uint16_t> picks) {
    using namespace simd;
    // The fixed coordinates, with the handle in the fourth lane.
    const auto place = [base = base_](Handle handle) {
      return hn::Load(kWords, base[handle].fixed.data());
    };
    const Words own = hn::InsertLane(hn::Load(kWords, self_->fixed.data()), 3, Handle{0});
    const auto unit = allOf(optics_.lengthPerFixed);
    const Words ownHandle = hn::Set(kWords, self_->handle);
    const auto velocity = allOf(self_->velocity);
    const Floats edge = all(optics_.signedCosineSquared * self_->speed * self_->speed);
    const Floats signBit = signBit_;

    // Handles are fetched a turn ahead, which shortens the chain of loads that a turn waits for.
    const auto fetch = [table](const std::uint16_t* pick) {
      return std::array{table[pick[0]], table[pick[1]], table[pick[2]], table[pick[3]]};
    };
    const std::uint16_t* pick = picks.data();
    const std::uint16_t* const last = pick + picks.size();
    auto handles = fetch(pick);
    Quad* quad = quads_.data();
    do {
      const auto offset = [&](int lane) { return place(handles[lane]) - own; };
      const auto fixed = transpose(offset(0), offset(1), offset(2), offset(3));
      handles = fetch(pick += 4);
      hn::Store(fixed.w, kWords, quad->handles.data());
      const Floats x = quad->x = signedToFloats(fixed.x) * unit[0];
      const Floats y = quad->y = signedToFloats(fixed.y) * unit[1];
      const Floats z = quad->z = signedToFloats(fixed.z) * unit[2];
      const Words isSelf = hn::VecFromMask(kWords, fixed.w == ownHandle);
      // The bits of a mask are those of a NaN.
      Floats squared = hn::Or(x * x + y * y + z * z, hn::BitCast(kFloats, isSelf));
      if constexpr (kNeedsHeading) {
        const Floats ahead = x * velocity[0] + y * velocity[1] + z * velocity[2];
        quad->aheadSquared = ahead * hn::AndNot(signBit, ahead);
        // v.r < cos(fieldOfView / 2) |v| |r|, with both sides squared.
        squared = hn::Or(squared, hn::VecFromMask(kFloats, quad->aheadSquared < edge * squared));
      }
      quad->distanceSquared = squared;
      ++quad;
    } while (pick < last);
    end_ = quad;
  }

  Optics optics_;
  RecordBase base_;
  const Record* self_ = nullptr;
  Quad* end_ = nullptr;
  simd::Floats signBit_ = simd::opaque(simd::all(-0.0F));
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
