#pragma once

#include <algorithm>
#include <cmath>

#include "flockwork/vec3.hpp"

namespace flockwork {

/// Applies a function of numbers to x, y and z in turn.
template <class Function, class... Vectors>
constexpr Vec3 perAxis(const Function& function, const Vectors&... vectors) {
  return {function(vectors.x...), function(vectors.y...), function(vectors.z...)};
}

constexpr Vec3 lowest(Vec3 a, Vec3 b) {
  return perAxis([](double p, double q) { return std::min(p, q); }, a, b);
}
constexpr Vec3 highest(Vec3 a, Vec3 b) {
  return perAxis([](double p, double q) { return std::max(p, q); }, a, b);
}

constexpr double dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr double lengthSquared(Vec3 a) { return dot(a, a); }
inline double length(Vec3 a) { return std::sqrt(lengthSquared(a)); }

constexpr Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// `a` at length 1, or zero if it has no direction.
inline Vec3 unit(Vec3 a) {
  const double squared = lengthSquared(a);
  return squared > 1e-200 ? a * (1 / std::sqrt(squared)) : Vec3{};
}

inline Vec3 unitOr(Vec3 a, Vec3 otherwise) {
  const double squared = lengthSquared(a);
  return squared > 1e-200 ? a * (1 / std::sqrt(squared)) : otherwise;
}

/// `a`, shortened to `most` if it is longer.
inline Vec3 limited(Vec3 a, double most) {
  const double squared = lengthSquared(a);
  return squared > most * most ? a * (most / std::sqrt(squared)) : a;
}

/// The part of `a` at right angles to the unit vector `heading`.
constexpr Vec3 across(Vec3 a, Vec3 heading) { return a - heading * dot(a, heading); }

}  // namespace flockwork
