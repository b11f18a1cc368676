// The models of Vicsek and Couzin without noise, from their papers: all pairs, in float64, with the
// library's trigonometry.
#pragma once

#include <cmath>
#include <numbers>
#include <span>

#include "core/species/overrides.hpp"
#include "support.hpp"

namespace flockwork::test {

struct ModelStep {
  Vec3 position, heading;
  /// Another boid is so near the edge of a zone, or the wish so short, that rounding decides.
  bool isClose = false;
};

inline double angleBetween(Vec3 a, Vec3 b) { return std::atan2(length(cross(a, b)), dot(a, b)); }

inline ModelStep vicsekStep(std::span<const Boid> boids, const Boid& self, const Params& params) {
  const WorldEdge edge(params);
  ModelStep step{self.position + unit(self.velocity) * (params.maxSpeed * params.timeStep), {}};
  for (const Boid& other : boids) {
    const double distance = length(edge.shortest(other.position - self.position));
    if (distance < params.alignmentRadius) step.heading += unit(other.velocity);
    step.isClose = step.isClose || std::abs(distance - params.alignmentRadius) < 1e-4;
  }
  step.isClose = step.isClose || length(step.heading) < 0.05;
  step.heading = unit(step.heading);
  return step;
}

inline ModelStep couzinStep(std::span<const Boid> boids, const Boid& self, const Params& params) {
  constexpr double kDegree = std::numbers::pi / 180;
  const WorldEdge edge(params);
  const Vec3 heading = unit(self.velocity);
  const std::array radii{params.separationRadius, params.alignmentRadius, params.cohesionRadius};
  std::array sums{Vec3{}, heading, Vec3{}};
  std::array<int, 3> counts{};
  bool isClose = false;
  for (const Boid& other : boids) {
    const Vec3 offset = edge.shortest(other.position - self.position);
    const auto zone =
        std::ranges::find_if(radii, [&](double r) { return length(offset) < r; }) - radii.begin();
    for (const double radius : radii) isClose = isClose || std::abs(length(offset) - radius) < 1e-4;
    if (&other == &self || zone == 3) continue;
    const double pastEdge = angleBetween(heading, offset) - params.fieldOfView / 2 * kDegree;
    isClose = isClose || (params.fieldOfView < 360 && std::abs(pastEdge) < 1e-3);
    if (zone > 0 && pastEdge > 0) continue;
    sums[zone] += zone == 1 ? unit(other.velocity) : unit(offset);
    ++counts[zone];
  }
  Vec3 wish = -sums[0];
  if (counts[0] == 0) wish = (counts[1] > 0 ? unit(sums[1]) : Vec3{}) + unit(sums[2]);
  if (counts == std::array<int, 3>{}) wish = heading;

  const double angle = angleBetween(heading, wish);
  const double turn = std::min(angle, params.turnRate * params.timeStep * kDegree);
  const Vec3 next =
      heading * std::cos(turn) + unit(cross(cross(heading, wish), heading)) * std::sin(turn);
  return {self.position + next * (params.maxSpeed * params.timeStep), next,
          isClose || length(wish) < 0.05 || angle > 3.1};
}

}  // namespace flockwork::test
