#pragma once

#include <cmath>
#include <limits>

#include "core/neighbors.hpp"
#include "core/params.hpp"

namespace flockwork::rules {

/// Fly in the upwash of the nearest bird ahead: one wingspan behind it, and one to its outer side.
class Draft {
 public:
  void see(const Neighbors& neighbors, double radius) {
    const Vec3 velocity = neighbors.self().motion();
    neighbors.forEachWithin(radius, [&](const Neighbor& other) {
      headings_ += other.record->motion();
      if (dot(other.offset, velocity) <= 0) return;
      allAhead_ += other.offset;
      if (other.distanceSquared >= leaderDistanceSquared_) return;
      leaderDistanceSquared_ = other.distanceSquared;
      leader_ = other.offset;
    });
  }

  [[nodiscard]] Vec3 steer(const Record& self, const Params& params) const {
    if (std::isinf(leaderDistanceSquared_)) return {};
    const Vec3 forward = unit(headings_ + self.motion());
    const Vec3 side = unit(cross(forward, params.dimensions == 2 ? Vec3{0, 0, 1} : Vec3{0, 1, 0}));
    const Vec3 outward = dot(side, allAhead_) > 0 ? -side : side;
    const double wingspan = params.separationRadius;
    return limited(leader_ * (1 / wingspan) - forward + outward, 1);
  }

 private:
  Vec3 headings_{};
  Vec3 allAhead_{};
  Vec3 leader_{};
  double leaderDistanceSquared_ = std::numeric_limits<double>::infinity();
};

}  // namespace flockwork::rules
