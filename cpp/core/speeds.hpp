#pragma once

#include "core/models/models.hpp"
#include "flockwork/params.hpp"

namespace flockwork {

/// Seconds in which a rule of weight 1, at full strength, changes velocity by maxSpeed.
inline constexpr double kResponseTime = 0.5;

/// The acceleration that a rule of weight 1 gives at full strength.
inline double gainOf(const Params& params) { return params.maxSpeed / kResponseTime; }

inline double cruiseSpeedOf(const Params& params) {
  return followsRules(params) ? (params.minSpeed + params.maxSpeed) / 2 : params.maxSpeed;
}

}  // namespace flockwork
