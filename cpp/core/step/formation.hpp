#pragma once

#include <cmath>
#include <type_traits>

#include "flockwork/params.hpp"

// In formation, nothing but home steers a boid, so each comes to its own point and stays there.
namespace flockwork {

/// A parameter's value, as far on the way to its value in formation as `formation` says.
inline double formed(double Params::* member, double value, double formation) {
  constexpr double kHomeWeight = 4;
  // Enough to get round what is in the way, but not to keep a boid from its place.
  constexpr double kAvoidance = 0.3;
  const auto toward = [&](double target) { return value * (1 - formation) + target * formation; };
  if (member == &Params::home) return toward(kHomeWeight);
  if (member == &Params::avoidance) return toward(std::fmin(value, kAvoidance));
  // The pointer still scatters them.
  if (member == &Params::attraction) return value;
  if (member == &Params::minSpeed || member == &Params::noise) return toward(0);
#define FLOCKWORK_RULE(Rule, weight, ...) \
  if (member == &Params::weight) return toward(0);
#include "flockwork/parameters.def"
  return value;
}

inline Params formed(Params params) {
  if (params.formation == 0) return params;
  const auto form = [&]<class Type>(Type Params::* member) {
    if constexpr (std::is_same_v<Type, double>)
      params.*member = formed(member, params.*member, params.formation);
  };
#define FLOCKWORK_PARAMETER(Type, name, ...) form(&Params::name);
#include "flockwork/parameters.def"
  // A model's boids cannot stop.
  params.model = Model::reynolds;
  if (params.formationPoints.empty()) return params;
  params.homeLayout = HomeLayout::points;
  params.homePoints = params.formationPoints;
  return params;
}

}  // namespace flockwork
