#pragma once

#include <algorithm>
#include <cstdint>

#include "core/vec3.hpp"

namespace flockwork {

enum class Boundary : std::uint8_t { walls, wrap, open };

/// The range of every length. Their ratio bounds the cells along an axis, which must fit a key.
inline constexpr double kMinLength = 0.01;
inline constexpr double kMaxLength = 10'000;

/// Seconds in which a rule of weight 1, at full strength, changes velocity by maxSpeed.
inline constexpr double kResponseTime = 0.5;

/// What a step reads. Defaults, ranges, units and meanings are in scene/parameters.cpp.
struct Params {
  std::uint32_t count{};
  std::uint32_t seed{};
  std::uint32_t dimensions{};
  Boundary boundary{};
  double timeStep{};
  Vec3 size{};

  double separation{};
  double alignment{};
  double cohesion{};
  double view{};
  double home{};

  double separationRadius{};
  double alignmentRadius{};
  double cohesionRadius{};
  double viewRadius{};
  double fieldOfView{};

  double minSpeed{};
  double maxSpeed{};
  double maxForce{};
  double noise{};

  /// The largest radius of a rule that is on: how far neighbours are looked for. 0 if none is on.
  [[nodiscard]] double reach() const {
    const auto ifOn = [](double weight, double radius) { return weight > 0 ? radius : 0; };
    return std::max({ifOn(separation, separationRadius), ifOn(alignment, alignmentRadius),
                     ifOn(cohesion, cohesionRadius), ifOn(view, viewRadius)});
  }

  /// The acceleration that a rule of weight 1 gives at full strength.
  [[nodiscard]] double gain() const { return maxSpeed / kResponseTime; }
};

}  // namespace flockwork
