#pragma once

#include <optional>
#include <span>

#include "core/world/edge.hpp"
#include "flockwork/measures.hpp"

namespace flockwork {

/// Over the pairs that are within `radius`, or else over all.
Correlation correlationOf(std::span<const Boid> boids, const WorldEdge& edge,
                          std::optional<double> radius);

}  // namespace flockwork
