#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "core/cell_walk.hpp"
#include "core/grid.hpp"
#include "core/simd.hpp"

namespace flockwork {

/// The boids around one cell, packed side by side once, for each boid of that cell to sift through.
/// A crowd larger than kCapacity is taken in several batches, so memory use is fixed.
class Candidates {
 public:
  static constexpr std::uint32_t kCapacity = 1024;
  static constexpr std::uint32_t kLanes = 8;

  // NOLINTNEXTLINE(*-member-init): every element is written before it is read
  explicit Candidates(const Grid& grid) : grid_(&grid) {}

  /// Packs the runs around `member`'s cell, and calls `use()` each time that a batch is ready.
  template <class Use>
  HWY_INLINE void forEachBatch(std::span<const Run> runs, std::uint32_t member, const Use& use) {
    auto run = runs.begin();
    std::uint32_t from = run->slots.begin;
    while (run != runs.end()) {
      count_ = 0;
      while (count_ < kCapacity) {
        from = append(*run, from);
        if (from < run->slots.end || ++run == runs.end()) break;
        from = run->slots.begin;
      }
      padBeyondReachOf(member);
      use();
    }
  }

  /// Lists where in the batch the boids are that may be within a cell's width of `slot`. The test
  /// is in ticks, sixteen at a time; it lets a few too many through, and never too few.
  HWY_INLINE std::span<const std::uint16_t> sift(std::uint32_t slot) {
    using namespace simd;
    // Rounding to ticks adds at most sqrt(3) to a distance. Past (128 + 1.74)^2, this sets the top
    // bit.
    const Shorts bias = hn::Set(kShorts, 0x7fff - 16'833);
    const Shorts x = hn::Set(kShorts, grid_->ticks(0)[slot]);
    const Shorts y = hn::Set(kShorts, grid_->ticks(1)[slot]);
    const Shorts z = hn::Set(kShorts, grid_->ticks(2)[slot]);
    const auto test = [&](const std::uint16_t* ticks) {
      const Shorts dx = hn::Load(kShorts, ticks) - x;
      const Shorts dy = hn::Load(kShorts, ticks + kRoom) - y;
      const Shorts dz = hn::Load(kShorts, ticks + 2 * kRoom) - z;
      return hn::SaturatedAdd(hn::SaturatedAdd(dx * dx, dy * dy), hn::SaturatedAdd(dz * dz, bias));
    };

    std::uint16_t* end = picks_.data();
    Shorts position = hn::Zero(kShorts);
    const Shorts stride = hn::Load(kShorts, stride_.data());
    const auto keep = [&](std::uint32_t misses) {
      const Hits& hits = kHitsOfMisses[misses];
      hn::StoreU(hn::Load(kShorts, hits.lanes.data()) + position, kShorts, end);
      end += hits.count;
      position += stride;
    };
    for (const std::uint16_t *ticks = ticks_.data(), *last = ticks + count_; ticks < last;
         ticks += 2 * kLanes) {
      const std::uint32_t misses = topBits(test(ticks), test(ticks + kLanes));
      keep(misses & 0xff);
      keep(misses >> 8);
    }

    // The boid itself, which it never sees, fills the list up to a multiple of four.
    records_.back() = &grid_->records()[slot];
    hn::StoreU(hn::Set(kShorts, kRoom - 1), kShorts, end);
    return {picks_.data(), end};
  }

  [[nodiscard]] const Record* const* records() const { return records_.data(); }

 private:
  /// With space for whole vectors to be written at the end.
  static constexpr std::uint32_t kRoom = kCapacity + 2 * kLanes;

  struct alignas(32) Hits {
    std::array<std::uint16_t, kLanes> lanes;
    std::uint32_t count;
  };

  /// For each 8-bit mask, the numbers of its clear bits.
  static constexpr auto kHitsOfMisses = [] {
    std::array<Hits, 1U << kLanes> table{};
    for (std::uint32_t misses = 0; Hits& hits : table) {
      for (std::uint16_t lane = 0; lane < kLanes; ++lane) {
        if ((misses >> lane & 1) == 0) hits.lanes[hits.count++] = lane;
      }
      ++misses;
    }
    return table;
  }();

  /// Copies as much of the run as fits, starting at slot `from`, and returns the slot after it.
  HWY_INLINE std::uint32_t append(const Run& run, std::uint32_t from) {
    using namespace simd;
    static_assert(Grid::kOverread >= kLanes);
    const std::uint32_t end = std::min(run.slots.end, from + (kCapacity - count_));
    const std::array source{grid_->ticks(0), grid_->ticks(1), grid_->ticks(2)};
    const Record* const records = grid_->records();
    const std::array shift{hn::Set(kShorts, run.seamShift[0]), hn::Set(kShorts, run.seamShift[1]),
                           hn::Set(kShorts, run.seamShift[2])};
    for (std::uint32_t slot = from, at = count_; slot < end; slot += kLanes, at += kLanes) {
      for (int axis = 0; axis < 3; ++axis) {
        hn::StoreU(hn::LoadU(kShorts, source[axis] + slot) + shift[axis], kShorts,
                   &ticks_[axis * kRoom + at]);
      }
      storeAddresses(records + slot, &records_[at]);
    }
    count_ += end - from;
    return end;
  }

  /// Fills the last vector with the far corner of the next cell, which no member of this cell
  /// reaches.
  HWY_INLINE void padBeyondReachOf(std::uint32_t member) {
    using namespace simd;
    constexpr std::uint32_t kCell = LatticeAxis::kTicksPerCell;
    for (int axis = 0; axis < 3; ++axis) {
      const auto corner =
          static_cast<std::uint16_t>((grid_->ticks(axis)[member] | (kCell - 1)) + kCell);
      hn::StoreU(hn::Set(kShorts, corner), kShorts, &ticks_[axis * kRoom + count_]);
      hn::StoreU(hn::Set(kShorts, corner), kShorts, &ticks_[axis * kRoom + count_ + kLanes]);
    }
  }

  /// Writes the addresses of eight records in a row.
  HWY_INLINE void storeAddresses(const Record* first, const Record** to) const {
    using namespace simd;
    static_assert(sizeof(Record) == 32);
    using Address = hwy::UnsignedFromSize<sizeof(first)>;
    const hn::Full128<Address> tag;
    const auto base = hn::Set(tag, reinterpret_cast<Address>(first));
    for (std::size_t lane = 0; lane < kLanes; lane += hn::Lanes(tag)) {
      hn::StoreU(base + hn::Load(tag, &recordOffsets_[lane]), tag,
                 reinterpret_cast<Address*>(to + lane));
    }
  }

  const Grid* grid_;
  std::uint32_t count_ = 0;
  // Constants, kept in memory: V8 would build a literal vector anew on each turn of a loop.
  alignas(16) std::array<std::uint16_t, kLanes> stride_{8, 8, 8, 8, 8, 8, 8, 8};
  alignas(16) std::array<hwy::UnsignedFromSize<sizeof(void*)>, kLanes> recordOffsets_{
      0, 32, 64, 96, 128, 160, 192, 224};
  /// All x, then all y, then all z.
  alignas(16) std::array<std::uint16_t, std::size_t{3} * kRoom> ticks_;
  std::array<const Record*, kRoom> records_;
  std::array<std::uint16_t, kRoom> picks_;
};

}  // namespace flockwork
