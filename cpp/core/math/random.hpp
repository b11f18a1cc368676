#pragma once

#include <cstdint>

#include "core/math/exact_math.hpp"
#include "core/math/vec3.hpp"
#include "flockwork/params.hpp"

namespace flockwork {

/// Each use of random numbers has its own stream, so that adding one never shifts another.
enum class RandomStream : std::uint8_t {
  placement,
  noise,
  unstack,
  sidestep,
  launch,
  swerve,
  depth,
  home,
  predator,
  gust
};

/// SplitMix64, keyed on seed, boid and step, so a draw does not depend on who makes it or when.
class Random {
 public:
  Random(const Params& params, RandomStream stream, std::uint32_t id, std::uint64_t step)
      : state_(mix(std::uint64_t{params.seed} << 32 | id) ^
               mix(step << 8 | static_cast<std::uint8_t>(stream))),
        flat_(params.dimensions == 2) {}

  /// Uniform in the cube from -1 to 1, or the square in 2D.
  Vec3 inCube() {
    state_ += 0x9e3779b97f4a7c15;
    const std::uint64_t bits = mix(state_);
    const auto field = [bits](int shift) {
      return (static_cast<std::int32_t>(bits >> shift & 0x1fffff) + 0.5) * 0x1p-20 - 1;
    };
    return {field(0), field(21), flat_ ? 0 : field(42)};
  }

  Vec3 inBall() {
    for (;;) {
      const Vec3 point = inCube();
      if (lengthSquared(point) <= 1) return point;
    }
  }

  Vec3 direction() { return unit(inBall()); }

  /// With a mean of 0 and a deviation of 1, by Marsaglia's polar method.
  double gaussian() {
    for (;;) {
      const Vec3 point = inCube();
      const double squared = point.x * point.x + point.y * point.y;
      if (squared < 1) return point.x * std::sqrt(-2 * naturalLog(squared) / squared);
    }
  }

  /// Scrambles bits, one to one.
  static constexpr std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
  }

 private:
  std::uint64_t state_;
  bool flat_;
};

/// For tie-breaks. They are rare, so this is kept out of the hot loops that call it.
[[gnu::noinline]] inline Vec3 randomHeading(const Params& params, RandomStream stream,
                                            std::uint32_t id, std::uint64_t step) {
  return Random(params, stream, id, step).direction();
}

}  // namespace flockwork
