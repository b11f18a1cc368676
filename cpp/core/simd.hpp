#pragma once

#include <hwy/highway.h>

#include <array>
#include <cstdint>

#include "core/vec3.hpp"

// Every build uses 128-bit vectors for sums, because the width decides the order of additions.
namespace flockwork::simd {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::Full128<double> kDoubles;
inline constexpr hn::Full128<float> kFloats;
inline constexpr hn::Full128<std::uint32_t> kWords;
inline constexpr hn::Full128<std::int32_t> kInts;
inline constexpr hn::Full128<std::uint16_t> kShorts;

/// For work whose result does not depend on the width.
#if HWY_TARGET <= HWY_AVX3 && defined(__AVX512VBMI2__)
inline constexpr hn::FixedTag<std::uint16_t, 32> kTicks;
#elif HWY_TARGET <= HWY_AVX2
inline constexpr hn::FixedTag<std::uint16_t, 16> kTicks;
#else
inline constexpr hn::Full128<std::uint16_t> kTicks;
#endif

using Ticks = hn::Vec<decltype(kTicks)>;
using Doubles = hn::Vec128<double>;
using Floats = hn::Vec128<float>;
using Words = hn::Vec128<std::uint32_t>;
using Shorts = hn::Vec128<std::uint16_t>;

/// Hides that a vector is constant. V8 would build a constant anew on each turn of a loop.
template <class V>
HWY_INLINE V opaque(V vector) {
#ifdef __wasm_simd128__
  const volatile auto stored = vector.raw;
  return V{stored};
#else
  return vector;
#endif
}

HWY_INLINE Floats all(float value) { return hn::Set(kFloats, value); }

HWY_INLINE std::array<Floats, 3> allOf(const std::array<float, 3>& values) {
  return {all(values[0]), all(values[1]), all(values[2])};
}

HWY_INLINE Floats onlyIf(hn::Mask128<float> test, Floats value) {
  return hn::And(hn::VecFromMask(kFloats, test), value);
}

/// 0 where it is negative or NaN.
HWY_INLINE Floats positivePart(Floats value) {
#ifdef __wasm_simd128__
  return Floats{wasm_f32x4_pmax(all(0).raw, value.raw)};
#else
  return onlyIf(value > all(0), value);
#endif
}

HWY_INLINE Floats signedToFloats(Words words) {
  return hn::ConvertTo(kFloats, hn::BitCast(kInts, words));
}

/// std::clamp without branches: V8 makes one of each choice between two scalars.
HWY_INLINE double clamped(double value, double least, double most) {
  const auto lanes = [](double each) { return hn::Set(kDoubles, each); };
  return hn::GetLane(hn::Min(hn::Max(lanes(value), lanes(least)), lanes(most)));
}

template <class V>
HWY_INLINE std::array<hn::TFromV<V>, 4> lanesOf(V vector) {
  std::array<hn::TFromV<V>, 4> lanes{};
  hn::StoreU(vector, hn::DFromV<V>(), lanes.data());
  return lanes;
}

/// The top bit of each lane of both.
HWY_INLINE std::uint32_t topBits(Ticks low, Ticks high) {
  const hn::Repartition<std::int16_t, decltype(kTicks)> shorts;
  const hn::Repartition<std::int8_t, decltype(kTicks)> bytes;
  const auto narrow =
      hn::OrderedDemote2To(bytes, hn::BitCast(shorts, low), hn::BitCast(shorts, high));
#ifdef __wasm_simd128__
  return wasm_i8x16_bitmask(narrow.raw);  // Highway multiplies here, which measured slower
#else
  return static_cast<std::uint32_t>(hn::BitsFromMask(bytes, narrow < hn::Zero(bytes)));
#endif
}

/// Counts, lane by lane, how often a test held.
class Tally {
 public:
  HWY_INLINE void add(hn::Mask128<float> held) {
    counts_ -= hn::BitCast(kInts, hn::VecFromMask(kFloats, held));
  }
  [[nodiscard]] HWY_INLINE Floats lanes() const { return hn::ConvertTo(kFloats, counts_); }

 private:
  hn::Vec128<std::int32_t> counts_ = hn::Zero(kInts);
};

template <class V>
struct Rows {
  V x, y, z, w;
};

template <class V>
HWY_INLINE Rows<V> transpose(V a, V b, V c, V d) {
  const hn::DFromV<V> tag;
  const V abLow = hn::InterleaveLower(tag, a, b);
  const V cdLow = hn::InterleaveLower(tag, c, d);
  const V abHigh = hn::InterleaveUpper(tag, a, b);
  const V cdHigh = hn::InterleaveUpper(tag, c, d);
  return {hn::ConcatLowerLower(tag, cdLow, abLow), hn::ConcatUpperUpper(tag, cdLow, abLow),
          hn::ConcatLowerLower(tag, cdHigh, abHigh), hn::ConcatUpperUpper(tag, cdHigh, abHigh)};
}

/// Adds up four partial sums of each of x, y, z and w.
HWY_INLINE Floats totals(Floats x, Floats y, Floats z, Floats w) {
  const auto parts = transpose(x, y, z, w);
  return (parts.x + parts.y) + (parts.z + parts.w);
}

// The rest treats a vector as x, y, z and a fourth lane that they ignore.

/// In every lane.
HWY_INLINE Floats dot3(Floats a, Floats b) {
  const Floats products = a * b;
  return hn::Broadcast<0>(products) + hn::Broadcast<1>(products) + hn::Broadcast<2>(products);
}

HWY_INLINE Floats length3(Floats a) { return hn::Sqrt(dot3(a, a)); }

/// a / b, or 0 where b is 0. `b` must not be negative.
HWY_INLINE Floats quotient(Floats a, Floats b) { return onlyIf(b > all(0), a / b); }

HWY_INLINE Floats fromVec3(Vec3 a) {
  const std::array lanes{static_cast<float>(a.x), static_cast<float>(a.y), static_cast<float>(a.z),
                         0.0F};
  return hn::LoadU(kFloats, lanes.data());
}

HWY_INLINE Vec3 toVec3(Floats a) {
  const auto lanes = lanesOf(a);
  return {lanes[0], lanes[1], lanes[2]};
}

}  // namespace flockwork::simd
