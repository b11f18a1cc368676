#pragma once

#include <cmath>
#include <numbers>

// Math libraries round differently from one platform to the next. These functions use only the
// operations that IEEE 754 fixes to the last bit.
namespace flockwork {

/// For 0 to 180 degrees.
constexpr double cosDegrees(double degrees) {
  const double x = (90 - degrees) * (std::numbers::pi / 180);
  double term = x;
  double sine = x;
  for (int power = 3; power <= 23; power += 2) {
    term *= -x * x / (power * (power - 1));
    sine += term;
  }
  return sine;
}

/// For a number above 0, to within 1e-12.
inline double naturalLog(double number) {
  int exponent = 0;
  const double mantissa = std::frexp(number, &exponent) * std::numbers::sqrt2;
  const double x = (mantissa - 1) / (mantissa + 1);
  double series = 0;
  for (int power = 15; power > 0; power -= 2) series = series * x * x + 1.0 / power;
  return 2 * x * series + (exponent - 0.5) * std::numbers::ln2;
}

/// The side of a square (2 dimensions) or cube (3) of this volume, by Newton's method.
constexpr double sideOfVolume(double volume, unsigned dimensions) {
  double side = volume > 1 ? volume : 1;
  for (int round = 0; round < 200; ++round) {
    const double face = dimensions == 2 ? side : side * side;
    const double next = ((dimensions - 1) * side + volume / face) / dimensions;
    if (!(next < side)) break;
    side = next;
  }
  return side;
}

}  // namespace flockwork
