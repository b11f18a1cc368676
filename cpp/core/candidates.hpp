#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/cell_walk.hpp"
#include "core/grid.hpp"
#include "core/sieve.hpp"
#include "core/simd.hpp"

namespace flockwork {

/// The boids around one cell, packed side by side once, for each boid of that cell to sift through.
/// A crowd larger than kCapacity is taken in several batches, so memory use is fixed.
class Candidates {
 public:
  static constexpr std::uint32_t kCapacity = 1024;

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
        if (from < run->slots.end) break;
        if (++run == runs.end()) break;
        from = run->slots.begin;
      }
      padBeyondReachOf(member);
      use();
    }
  }

  /// Lists where in the batch the boids are that may be within a cell's width of `slot`.
  HWY_INLINE std::span<const std::uint16_t> sift(std::uint32_t slot) {
    using namespace simd;
    const std::array centre{grid_->ticks(0)[slot], grid_->ticks(1)[slot], grid_->ticks(2)[slot]};
    std::uint16_t* const end = sieve_.pick<kRoom>(ticks_.data(), count_, centre, picks_.data());
    // The boid itself, which it never sees, fills the list up to a multiple of four.
    handles_.back() = grid_->base().handleOf(slot);
    hn::StoreU(hn::Set(kShorts, kRoom - 1), kShorts, end);
    return {picks_.data(), end};
  }

  [[nodiscard]] const Handle* handles() const { return handles_.data(); }

 private:
  static constexpr std::uint32_t kCopied = Grid::kOverread;
  /// With space for whole vectors to be written at the end.
  static constexpr std::uint32_t kRoom = kCapacity + kCopied;

  static constexpr std::uint32_t kLanes = simd::hn::MaxLanes(simd::kTicks);
  static_assert(kCopied >= Sieve::kOverrun);

  /// Copies as much of the run as fits, starting at slot `from`, and returns the slot after it.
  HWY_INLINE std::uint32_t append(const Run& run, std::uint32_t from) {
    using namespace simd;
    const std::uint32_t end = std::min(run.slots.end, from + (kCapacity - count_));
    const std::array source{grid_->ticks(0), grid_->ticks(1), grid_->ticks(2)};
    const RecordBase base = grid_->base();
    const Words fourRecords = hn::Load(kWords, fourRecords_.data());
    const std::array shift{hn::Set(kTicks, run.seamShift[0]), hn::Set(kTicks, run.seamShift[1]),
                           hn::Set(kTicks, run.seamShift[2])};
    // Most runs fit one turn, so the loop's end is seldom mispredicted.
    for (std::uint32_t slot = from, at = count_; slot < end; slot += kCopied, at += kCopied) {
      for (int axis = 0; axis < 3; ++axis) {
        const std::uint16_t* const ticks = source[axis] + slot;
        std::uint16_t* const packed = &ticks_[axis * kRoom + at];
        for (std::uint32_t lane = 0; lane < kCopied; lane += kLanes)
          hn::StoreU(hn::LoadU(kTicks, ticks + lane) + shift[axis], kTicks, packed + lane);
      }
      Words four = hn::Set(kWords, base.handleOf(slot)) + hn::Load(kWords, recordOffsets_.data());
      Handle* const packed = &handles_[at];
      for (std::uint32_t lane = 0; lane < kCopied; lane += 4, four += fourRecords)
        hn::StoreU(four, kWords, packed + lane);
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
      for (std::uint32_t lane = 0; lane < std::min(2 * kLanes, Sieve::kOverrun); lane += kLanes)
        hn::StoreU(hn::Set(kTicks, corner), kTicks, &ticks_[axis * kRoom + count_ + lane]);
    }
  }

  const Grid* grid_;
  std::uint32_t count_ = 0;
  Sieve sieve_;
  // Constants, kept in memory: V8 would build a literal vector anew on each turn of a loop.
  static_assert(sizeof(Record) == 32);
  alignas(16) std::array<Handle, 4> recordOffsets_{0, 32, 64, 96};
  alignas(16) std::array<Handle, 4> fourRecords_{128, 128, 128, 128};
  /// All x, then all y, then all z.
  alignas(64) std::array<std::uint16_t, std::size_t{3} * kRoom> ticks_;
  std::array<Handle, kRoom> handles_;
  std::array<std::uint16_t, kRoom> picks_;
};

}  // namespace flockwork
