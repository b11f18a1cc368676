#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <utility>

#include "core/simd.hpp"

namespace flockwork {

/// The first test of distance: in ticks, in 16-bit lanes. It lets a few too many through, and never
/// too few. Its answer does not depend on the width of a vector, so it uses the widest there is.
class Sieve {
 public:
  /// The most that it reads or writes past the end of a list.
  static constexpr std::uint32_t kOverrun = 32;

  /// Lists at `picks` those of `count` points that may be within a cell's width of `centre`, and
  /// returns the end of that list. `ticks` has all x, then all y and all z, each kApart further on.
  template <std::uint32_t kApart>
  HWY_INLINE std::uint16_t* pick(const std::uint16_t* ticks, std::uint32_t count,
                                 std::array<std::uint16_t, 3> centre, std::uint16_t* picks) const {
    using namespace simd;
    const Ticks bias = bias_;
    const Ticks x = hn::Set(kTicks, centre[0]);
    const Ticks y = hn::Set(kTicks, centre[1]);
    const Ticks z = hn::Set(kTicks, centre[2]);
    const auto test = [&](const std::uint16_t* at) {
      const Ticks dx = hn::Load(kTicks, at) - x;
      const Ticks dy = hn::Load(kTicks, at + kApart) - y;
      const Ticks dz = hn::Load(kTicks, at + 2 * kApart) - z;
      return hn::SaturatedAdd(hn::SaturatedAdd(dx * dx, dy * dy), hn::SaturatedAdd(dz * dz, bias));
    };
    const std::uint16_t* const last = ticks + count;

#if HWY_TARGET <= HWY_AVX3 && defined(__AVX512VBMI2__)
    for (Ticks places = hn::Iota(kTicks, 0); ticks < last;
         ticks += kLanes, places += hn::Set(kTicks, kLanes)) {
      const std::uint32_t hits = ~_mm512_movepi16_mask(test(ticks).raw);
      _mm512_storeu_si512(picks, _mm512_maskz_compress_epi16(hits, places.raw));
      picks += std::popcount(hits);
    }
#else
    Shorts place = hn::Zero(kShorts);
    const Shorts eight = eight_;
    const auto list = [&](std::uint32_t misses) {
      for (std::uint32_t lane = 0; lane < 2 * kLanes; lane += 8, place += eight) {
        const Hits& hits = kHitsOfMisses[misses >> lane & 0xff];
        hn::StoreU(hn::Load(kShorts, hits.lanes.data()) + place, kShorts, picks);
        picks += hits.count;
      }
    };
    // The test runs a turn ahead, so that the listing need not wait for it.
    std::uint32_t misses = topBits(test(ticks), test(ticks + kLanes));
    for (ticks += 2 * kLanes; ticks < last; ticks += 2 * kLanes)
      list(std::exchange(misses, topBits(test(ticks), test(ticks + kLanes))));
    list(misses);
#endif
    return picks;
  }

 private:
  static constexpr std::uint32_t kLanes = simd::hn::MaxLanes(simd::kTicks);

  struct alignas(32) Hits {
    std::array<std::uint16_t, 8> lanes;
    std::uint32_t count;
  };

  /// For each 8-bit mask, the numbers of its clear bits.
  static constexpr auto kHitsOfMisses = [] {
    std::array<Hits, 256> table{};
    for (std::uint32_t misses = 0; Hits& hits : table) {
      for (std::uint16_t lane = 0; lane < 8; ++lane) {
        if ((misses >> lane & 1) == 0) hits.lanes[hits.count++] = lane;
      }
      ++misses;
    }
    return table;
  }();

  /// Rounding to ticks adds at most sqrt(3) to a distance. Past (128 + 1.74)^2, this sets the top
  /// bit.
  simd::Ticks bias_ = simd::opaque(simd::hn::Set(simd::kTicks, 0x7fff - 16'833));
  simd::Shorts eight_ = simd::opaque(simd::hn::Set(simd::kShorts, 8));
};

}  // namespace flockwork
