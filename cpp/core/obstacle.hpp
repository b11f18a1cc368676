#pragma once

#include <cstdint>

#include "core/vec3.hpp"

namespace flockwork {

enum class Shape : std::uint8_t { sphere, box, cylinder };

/// From `origin`, `length` far along the unit vector `direction`.
struct Ray {
  Vec3 origin, direction;
  double length;

  [[nodiscard]] Vec3 at(double distance) const { return origin + direction * distance; }
};

/// The distances along a line at which it is within something. Empty if `enter > exit`.
struct Passage {
  double enter, exit;
};

/// A convex solid. A cylinder stands along y. Each query sees it grown by `margin` on all sides.
struct Obstacle {
  Shape shape;
  Vec3 center;
  /// Half the extent of its bounding box, so x is the radius of the round shapes.
  Vec3 half;

  bool operator==(const Obstacle&) const = default;

  [[nodiscard]] bool contains(Vec3 point, double margin) const;
  [[nodiscard]] Passage passage(const Ray& ray, double margin) const;
  /// Outward from the nearest face. From a point outside, no ray with a part along it can hit.
  [[nodiscard]] Vec3 normalAt(Vec3 point) const;
};

}  // namespace flockwork
