// Couzin, Krause, James, Ruxton and Franks (2002). Collective memory and spatial sorting in animal
// groups. Journal of Theoretical Biology 218, 1.
//
//     dᵣ = -Σ r / |r|     over the zone of repulsion      (1)
//     dₒ =  Σ v / |v|     over the zone of orientation    (2)
//     dₐ =  Σ r / |r|     over the zone of attraction     (3)
//
// The zones do not overlap, and the blind volume hides only the outer two. A boid wishes for dᵣ if
// anyone is in that zone. Otherwise it wishes for dₒ, which includes its own heading, or for dₐ,
// or for the mean of the two directions. The wish is turned by a Gaussian angle, and the boid turns
// toward it by at most θτ.
#pragma once

#include "core/math/angle.hpp"
#include "core/step/simd_model.hpp"

HWY_BEFORE_NAMESPACE();
namespace flockwork::inline FLOCKWORK_KERNEL::simd {

class Couzin {
 public:
  static constexpr bool kMovesBeforeTurning = false;
  /// One for each zone, and the inner two count their boids in the fourth lane.
  static constexpr std::size_t kTotals = 3;

  static Senses sensesOf(const Params& params) {
    return {squared(params.separationRadius), squared(params.alignmentRadius),
            squared(params.cohesionRadius), signedCosineSquaredOf(params.fieldOfView)};
  }

  template <class V>
  HWY_INLINE static std::array<V, kTotals> sum(const auto& neighbors, V senses) {
    const V speed = hn::Broadcast<3>(neighbors.ownMotion());
    const V edgeOfView = hn::Broadcast<3>(senses) * speed * speed;
    OffsetSums<V> repulsion;
    OffsetSums<V> orientation;
    OffsetSums<V> attraction;
    Tally<V> repelling;
    Tally<V> orienting;
    for (const auto& quad : neighbors.quads()) {
      const V distanceSquared = quad.distanceSquared;
      const auto repels = distanceSquared < hn::Broadcast<0>(senses);
      const auto isBlind = quad.aheadSquared < edgeOfView * distanceSquared;
      const auto isExcluded = hn::Or(repels, isBlind);
      const auto orients = hn::AndNot(isExcluded, distanceSquared < hn::Broadcast<1>(senses));
      const auto attracts =
          hn::AndNot(hn::Or(isExcluded, orients), distanceSquared < hn::Broadcast<2>(senses));

      const V overDistance =
          onlyIf(distanceSquared > all<V>(0), all<V>(1) / hn::Sqrt(distanceSquared));
      repulsion.add(quad, onlyIf(repels, overDistance));
      addHeadings(orientation, neighbors, quad, orients);
      attraction.add(quad, onlyIf(attracts, overDistance));
      repelling.add(repels);
      orienting.add(orients);
    }
    return {repulsion.total(repelling.lanes()), orientation.total(orienting.lanes()),
            attraction.total()};
  }

  /// Zero if it has none.
  HWY_INLINE static Floats wish(const Totals<kTotals>& totals, const Record& self) {
    const auto& [repulsion, orientation, attraction] = totals;
    if (hn::ExtractLane(repulsion, 3) > 0) return hn::Neg(repulsion);
    if (hn::ExtractLane(orientation, 3) == 0) return attraction;
    const Floats headings = orientation + fromVec3(unit(self.motion()));
    return quotient(headings, length3(headings)) + quotient(attraction, length3(attraction));
  }

  explicit Couzin(const Params& params)
      : deviation_(radiansOf(params.angularNoise)),
        most_(angleOf(radiansOf(std::min(180.0, params.turnRate * params.timeStep)))),
        isFlat_(params.dimensions == 2) {}

  [[nodiscard]] Vec3 turn(Vec3 heading, Vec3 wish, Random random) const {
    wish = unitOr(wish, heading);
    if (deviation_ > 0) {
      const Angle error = angleOf(wrapped(deviation_ * random.gaussian()));
      wish = turned(wish, anySideOf(wish, random), error);
    }
    if (dot(heading, wish) >= most_.cosine) return wish;
    const Vec3 side = across(wish, heading);
    // A wish that is straight behind has no side of its own.
    return turned(heading, lengthSquared(side) > 1e-12 ? unit(side) : anySideOf(heading, random),
                  most_);
  }

 private:
  Vec3 anySideOf(Vec3 heading, Random& random) const {
    const double draw = random.inCube().x;
    return isFlat_ ? leftOf(heading) * std::copysign(1.0, draw)
                   : sideOf(heading, angleOf(std::numbers::pi * draw));
  }

  double deviation_;
  Angle most_;
  bool isFlat_;
};

}  // namespace flockwork::inline FLOCKWORK_KERNEL::simd
HWY_AFTER_NAMESPACE();
