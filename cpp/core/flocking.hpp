#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/moment.hpp"
#include "core/neighbor_search.hpp"
#include "core/population.hpp"

namespace flockwork {

/// The acceleration that each neighbour rule asks for, weight included.
struct FlockingForces {
  Vec3 separation, alignment, cohesion, view, draft;
};

/// The sum of those, which is all that a step keeps: x, y, z, and padding to one vector store.
using Steering = std::array<float, 4>;

inline Vec3 toVec3(const Steering& steering) { return {steering[0], steering[1], steering[2]}; }

inline Steering toSteering(Vec3 force) {
  return {static_cast<float>(force.x), static_cast<float>(force.y), static_cast<float>(force.z), 0};
}

/// Writes each boid's steering, in the population's order. False if the slice ended first.
bool steerByNeighbors(const Moment& moment, const Population& population, NeighborSearch& search,
                      Steering* steering, Slice slice);

/// The same for one boid, rule by rule. Adds its neighbours' ids to `neighbors`.
FlockingForces inspectFlocking(const Moment& moment, const Population& population,
                               NeighborSearch& search, std::uint32_t index,
                               std::vector<std::uint32_t>& neighbors);

}  // namespace flockwork
