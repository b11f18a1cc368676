#pragma once

#include <cstdint>
#include <string_view>

#include "core/search/sight.hpp"
#include "core/step/context.hpp"
#include "flockwork/params.hpp"

namespace flockwork {

/// What the model, or the rules that are on, need to see. Its reach is the largest of their radii,
/// or 0.
Sight sightOf(const Params& params);

inline double reachOf(const Params& params) { return sightOf(params).reach; }

/// Of any species.
double widestReachOf(const StepContext& context);

/// Whom a rule takes notice of: boids of all species, or those that the boid flocks with.
enum class Heeded : std::uint8_t { all, mates };

/// With the other rules that need neighbours off.
Params onlyRulesThatHeed(Heeded heeded, Params params);

/// Whether the rule of this name takes notice of mates alone.
bool heedsOnlyMates(std::string_view rule);

}  // namespace flockwork
