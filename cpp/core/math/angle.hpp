#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <numbers>

#include "core/math/vec3.hpp"

// As in exact_math.hpp, these use only the operations that IEEE 754 fixes to the last bit.
namespace flockwork {

constexpr double radiansOf(double degrees) { return degrees * (std::numbers::pi / 180); }

struct Angle {
  double cosine, sine;
};

/// For -π to π, to within 1e-9: Taylor's series of half the angle, which is then doubled.
inline Angle angleOf(double radians) {
  static constexpr auto kOverFactorial = [] {
    std::array<double, 16> terms{1};
    for (std::size_t n = 1; n < terms.size(); ++n) terms[n] = terms[n - 1] / static_cast<double>(n);
    return terms;
  }();
  const double half = radians / 2;
  const double square = half * half;
  const double fourth = square * square;
  const auto series = [&](std::size_t first) {
    const auto pair = [&](std::size_t n) {
      return kOverFactorial[first + n] - kOverFactorial[first + n + 2] * square;
    };
    return (pair(0) + pair(4) * fourth) + (pair(8) + pair(12) * fourth) * (fourth * fourth);
  };
  const double cosine = series(0);
  const double sine = series(1) * half;
  return {(cosine - sine) * (cosine + sine), 2 * sine * cosine};
}

/// The same direction, from -π to π.
inline double wrapped(double radians) {
  constexpr double kTurn = 2 * std::numbers::pi;
  return radians - kTurn * std::floor(radians / kTurn + 0.5);
}

/// `heading` turned toward `side`. Both are unit vectors, at right angles.
inline Vec3 turned(Vec3 heading, Vec3 side, Angle by) {
  return heading * by.cosine + side * by.sine;
}

/// At right angles to a heading in the plane z = 0.
inline Vec3 leftOf(Vec3 heading) { return {-heading.y, heading.x, 0}; }

/// One of the unit vectors at right angles to a unit heading (Duff et al. 2017).
inline Vec3 sideOf(Vec3 heading, Angle around) {
  const auto [x, y, z] = heading;
  const double sign = std::copysign(1.0, z);
  const double scale = -1 / (sign + z);
  const double mixed = x * y * scale;
  return turned({1 + sign * x * x * scale, sign * mixed, -sign * x},
                {mixed, sign + y * y * scale, -y}, around);
}

}  // namespace flockwork
