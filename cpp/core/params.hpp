#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/obstacle.hpp"
#include "core/vec3.hpp"

namespace flockwork {

enum class Boundary : std::uint8_t { walls, wrap, open };
enum class Start : std::uint8_t { scattered, group };
enum class HomeLayout : std::uint8_t { center, scattered, ring, points };

inline constexpr std::uint32_t kMaxNeighbors = 64;
inline constexpr std::uint32_t kMaxPredators = 32;

/// The range of every length. Their ratio bounds the cells along an axis, which must fit a key.
inline constexpr double kMinLength = 0.01;
inline constexpr double kMaxLength = 10'000;

/// Seconds in which a rule of weight 1, at full strength, changes velocity by maxSpeed.
inline constexpr double kResponseTime = 0.5;

/// Which others a boid takes notice of.
struct Sight {
  double reach;
  double fieldOfView;
  /// Only this many, the nearest; 0 for all.
  std::uint32_t nearest;
  /// Whether a rule asks how far ahead the others are.
  bool looksAhead;
};

/// What a step reads. Defaults, ranges, units and meanings are in scene/parameters.cpp.
struct Params {
  std::uint32_t count{};
  std::uint32_t seed{};
  std::uint32_t dimensions{};
  Boundary boundary{};
  Start start{};
  double timeStep{};
  Vec3 size{};

  double separation{};
  double alignment{};
  double cohesion{};
  double view{};
  double draft{};
  double level{};
  double cruise{};

  double separationRadius{};
  double alignmentRadius{};
  double cohesionRadius{};
  double viewRadius{};
  double fieldOfView{};
  std::uint32_t maxNeighbors{};

  double minSpeed{};
  double maxSpeed{};
  double maxForce{};
  double noise{};

  double home{};
  HomeLayout homeLayout{};
  std::vector<Vec3> homePoints;

  std::vector<Obstacle> obstacles;
  double avoidance{};
  double lookAhead{};
  double alarmRadius{};

  std::uint32_t predators{};
  double flee{};
  double fleeRadius{};

  Vec3 attractor{};
  double attraction{};
  double attractorRadius{};

  /// The largest radius of a rule that is on: how far neighbours are looked for. 0 if none is on.
  [[nodiscard]] double reach() const {
    const auto ifOn = [](double weight, double radius) { return weight > 0 ? radius : 0; };
    return std::max({ifOn(separation, separationRadius), ifOn(alignment, alignmentRadius),
                     ifOn(cohesion, cohesionRadius), ifOn(view + draft, viewRadius)});
  }

  [[nodiscard]] Sight sight() const { return {reach(), fieldOfView, maxNeighbors, view > 0}; }

  [[nodiscard]] double cruiseSpeed() const { return (minSpeed + maxSpeed) / 2; }

  /// The acceleration that a rule of weight 1 gives at full strength.
  [[nodiscard]] double gain() const { return maxSpeed / kResponseTime; }
};

}  // namespace flockwork
