#pragma once

#include <cmath>

namespace flockwork {

struct Vec3 {
  double x, y, z;

  constexpr double& operator[](int axis) { return axis == 0 ? x : (axis == 1 ? y : z); }
  constexpr double operator[](int axis) const { return axis == 0 ? x : (axis == 1 ? y : z); }
  constexpr bool operator==(const Vec3&) const = default;
};

constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }
constexpr Vec3 operator*(Vec3 a, double k) { return {a.x * k, a.y * k, a.z * k}; }
constexpr Vec3& operator+=(Vec3& a, Vec3 b) { return a = a + b; }
constexpr Vec3& operator-=(Vec3& a, Vec3 b) { return a = a - b; }

/// Applies a function of numbers to x, y and z in turn.
template <class Function, class... Vectors>
constexpr Vec3 perAxis(const Function& function, const Vectors&... vectors) {
  return {function(vectors.x...), function(vectors.y...), function(vectors.z...)};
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

/// `a`, shortened to `most` if it is longer.
inline Vec3 limited(Vec3 a, double most) {
  const double squared = lengthSquared(a);
  return squared > most * most ? a * (most / std::sqrt(squared)) : a;
}

/// The part of `a` at right angles to the unit vector `heading`.
constexpr Vec3 across(Vec3 a, Vec3 heading) { return a - heading * dot(a, heading); }

}  // namespace flockwork
