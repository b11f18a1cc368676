// Vicsek, Czirók, Ben-Jacob, Cohen and Shochet (1995). Novel type of phase transition in a system
// of self-driven particles. Physical Review Letters 75, 1226.
//
//     x(t + 1) = x(t) + v(t) Δt      (1)
//     θ(t + 1) = <θ(t)>ᵣ + Δθ        (2)
//
// <θ>ᵣ is the direction of the sum of the headings within the radius r, the boid's own included,
// and Δθ is uniform from -η/2 to η/2. In 3D, the new heading is uniform on the cap of directions
// within η/2 of that sum (Chaté et al. 2008).
#pragma once

#include "core/math/angle.hpp"
#include "core/step/simd_model.hpp"

HWY_BEFORE_NAMESPACE();
namespace flockwork::inline FLOCKWORK_KERNEL::simd {

class Vicsek {
 public:
  /// Equation 1 has the old velocity.
  static constexpr bool kMovesBeforeTurning = true;
  static constexpr std::size_t kTotals = 1;

  static Senses sensesOf(const Params& params) { return {squared(params.alignmentRadius)}; }

  template <class V>
  HWY_INLINE static std::array<V, kTotals> sum(const auto& neighbors, V senses) {
    const V radiusSquared = hn::Broadcast<0>(senses);
    OffsetSums<V> headings;
    for (const auto& quad : neighbors.quads())
      addHeadings(headings, neighbors, quad, quad.distanceSquared < radiusSquared);
    return {headings.total()};
  }

  /// The sum of the others' headings.
  HWY_INLINE static Floats wish(const Totals<kTotals>& totals, const Record& /*self*/) {
    return totals[0];
  }

  explicit Vicsek(const Params& params)
      : halfNoise_(radiansOf(params.angularNoise / 2)),
        capHeight_(1 - std::max(-1.0, angleOf(halfNoise_).cosine)),
        isFlat_(params.dimensions == 2) {}

  /// Equation 2.
  [[nodiscard]] HWY_INLINE Vec3 turn(Vec3 heading, Vec3 others, Random random) const {
    const Vec3 mean = unitOr(heading + others, heading);
    const Vec3 draw = random.inCube();
    if (isFlat_) return turned(mean, leftOf(mean), angleOf(halfNoise_ * draw.x));
    const double drop = capHeight_ * (draw.x + 1) / 2;
    return turned(mean, sideOf(mean, angleOf(std::numbers::pi * draw.y)),
                  {1 - drop, std::sqrt(drop * (2 - drop))});
  }

 private:
  double halfNoise_, capHeight_;
  bool isFlat_;
};

}  // namespace flockwork::inline FLOCKWORK_KERNEL::simd
HWY_AFTER_NAMESPACE();
