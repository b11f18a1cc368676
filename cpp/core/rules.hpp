#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <span>

#include "core/neighbors.hpp"
#include "core/params.hpp"
#include "core/random.hpp"
#include "core/simd.hpp"

// The neighbour rules of docs/rules.md. Each is a sum over neighbours, taken four at a time, and a
// function that turns the sum into a steer: a vector of no unit, about 1 long at full strength.
namespace flockwork::rules {

using namespace simd;

/// The boid that is being steered.
struct Self {
  const Params* params;
  const Record* record;
  const std::uint32_t* id;
  std::uint64_t step;

  [[nodiscard]] HWY_INLINE Floats velocity() const {
    return hn::Load(kFloats, record->velocity.data());
  }
  [[nodiscard]] HWY_INLINE Floats randomDirection(Chance use) const {
    return fromVec3(randomHeading(*params, use, *id, step));
  }
};

/// Four partial sums of offsets.
struct OffsetSums {
  HWY_INLINE void add(const Quad& quad, Floats weight) {
    x += weight * quad.x;
    y += weight * quad.y;
    z += weight * quad.z;
  }
  [[nodiscard]] HWY_INLINE Floats total(Floats fourth = all(0)) const {
    return totals(x, y, z, fourth);
  }

  Floats x = all(0), y = all(0), z = all(0);
};

/// R^2/d^2 - 1: it grows without bound up close, and is 0 from the radius on.
HWY_INLINE Floats closeness(Floats radiusSquared, Floats distanceSquared) {
  return positivePart((radiusSquared - distanceSquared) / distanceSquared);
}

/// Sums offsets by closeness, and counts the boids on the very same point.
class SeparationSum {
 public:
  HWY_INLINE explicit SeparationSum(float radiusSquared) : radiusSquared_(all(radiusSquared)) {}

  HWY_INLINE void add(const Quad& quad) {
    sums_.add(quad, closeness(radiusSquared_, quad.distanceSquared));
  }

  [[nodiscard]] HWY_INLINE Floats total(const Neighbors& neighbors) const {
    const Floats sum = sums_.total();
    // A boid on the same point made it NaN. That is too rare to test each neighbour for.
    return std::isnan(hn::GetLane(sum)) ? amongCoincident(neighbors, radiusSquared_) : sum;
  }

 private:
  [[gnu::noinline]] static Floats amongCoincident(const Neighbors& neighbors,
                                                  Floats radiusSquared) {
    OffsetSums sums;
    Tally coincident;
    for (const Quad& quad : neighbors.quads()) {
      sums.add(quad, onlyIf(quad.distanceSquared > all(0),
                            closeness(radiusSquared, quad.distanceSquared)));
      coincident.add(quad.distanceSquared == all(0));
    }
    return sums.total(coincident.lanes());
  }

  Floats radiusSquared_;
  OffsetSums sums_;
};

/// Move away from those too close.
HWY_INLINE Floats separation(Floats sum, float radius, const Self& self) {
  const Floats away = sum / all(-radius);
  // Boids on one point have no direction to part in, so each draws its own.
  const float coincident = hn::ExtractLane(sum, 3);
  return coincident > 0 ? away + self.randomDirection(Chance::unstack) * all(coincident) : away;
}

/// Sums velocities, with speeds in the fourth lane, and adds to four partial counts.
HWY_INLINE Floats alignmentSum(const Neighbors& neighbors, Floats radiusSquared,
                               Floats& partialCounts) {
  Floats sum = all(0);
  Tally count;
  const RecordBase base = neighbors.base();
  for (const Quad& quad : neighbors.quads()) {
    const auto inRange = quad.distanceSquared < radiusSquared;
    const Floats keep = hn::VecFromMask(kFloats, inRange);
    const auto motion = [&](int lane) {
      return hn::Load(kFloats, base[quad.handles[lane]].velocity.data());
    };
    sum +=
        (hn::And(hn::Broadcast<0>(keep), motion(0)) + hn::And(hn::Broadcast<1>(keep), motion(1))) +
        (hn::And(hn::Broadcast<2>(keep), motion(2)) + hn::And(hn::Broadcast<3>(keep), motion(3)));
    count.add(inRange);
  }
  partialCounts += count.lanes();
  return sum;
}

/// Copy the neighbours' heading and speed. The plain mean of their velocities would be short
/// wherever headings differ, and act as a brake.
HWY_INLINE Floats alignment(Floats sum, Floats partialCounts, float maxSpeed, const Self& self) {
  const Floats count = hn::SumOfLanes(kFloats, partialCounts);
  const Floats wanted = quotient(sum * hn::Broadcast<3>(sum), length3(sum) * count);
  return onlyIf(count > all(0), (wanted - self.velocity()) / all(maxSpeed));
}

/// Sums offsets, and counts them.
class CohesionSum {
 public:
  HWY_INLINE explicit CohesionSum(float radiusSquared) : radiusSquared_(all(radiusSquared)) {}

  HWY_INLINE void add(const Quad& quad) {
    const auto inRange = quad.distanceSquared < radiusSquared_;
    sums_.x += onlyIf(inRange, quad.x);
    sums_.y += onlyIf(inRange, quad.y);
    sums_.z += onlyIf(inRange, quad.z);
    count_.add(inRange);
  }

  [[nodiscard]] HWY_INLINE Floats total() const { return sums_.total(count_.lanes()); }

 private:
  Floats radiusSquared_;
  OffsetSums sums_;
  Tally count_;
};

/// Move toward the neighbours' centre.
HWY_INLINE Floats cohesion(Floats sum, float radius) {
  return quotient(sum, hn::Broadcast<3>(sum) * all(radius));
}

/// Sums the offsets within 30 degrees of straight ahead, by closeness.
HWY_INLINE Floats viewSum(const Neighbors& neighbors, Floats radiusSquared) {
  constexpr float kCosineSquared = 0.75F;
  const Record& self = neighbors.self();
  const Floats edge = all(kCosineSquared * self.speed * self.speed);
  OffsetSums sums;
  for (const Quad& quad : neighbors.quads()) {
    const auto inCone = quad.aheadSquared > edge * quad.distanceSquared;
    sums.add(quad, onlyIf(inCone, closeness(radiusSquared, quad.distanceSquared)));
  }
  return sums.total();
}

/// Step sideways, out from behind those that block the view ahead.
HWY_INLINE Floats view(Floats sum, float radius, const Self& self) {
  const Floats heading = quotient(self.velocity(), all(self.record->speed));
  const auto sideways = [&](Floats vector) { return vector - heading * dot3(vector, heading); };
  const Floats away = sum / all(-radius);
  const Floats strength = length3(away);
  Floats aside = sideways(away);
  const bool deadAhead = hn::GetLane(dot3(aside, aside)) < 1e-8F * hn::GetLane(strength * strength);
  if (deadAhead) aside = sideways(self.randomDirection(Chance::sidestep));
  return quotient(aside * hn::Min(strength, all(1)), length3(aside));
}

}  // namespace flockwork::rules
