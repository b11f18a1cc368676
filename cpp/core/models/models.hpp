#pragma once

#include <algorithm>
#include <string_view>

#include "core/search/sight.hpp"
#include "flockwork/params.hpp"

// What the rest of the core knows of the models of Vicsek and Couzin. Each takes the place of the
// rules and of their motion: a boid has one speed, and the model only turns it.
namespace flockwork {

inline bool followsRules(const Params& params) { return params.model == Model::reynolds; }

/// Whether a key, of this group in parameters.def, has no effect on how the model's boids turn.
constexpr bool isIgnoredBy(Model model, std::string_view key, std::string_view group) {
  if (key == "angularNoise") return model == Model::reynolds;
  if (key == "turnRate") return model != Model::couzin;
  if (model == Model::reynolds || key == "maxSpeed" || key == "alignmentRadius") return false;
  if (key == "separationRadius" || key == "cohesionRadius" || key == "fieldOfView")
    return model == Model::vicsek;
  return group == "Rules" || group == "Senses" || group == "Motion" || group == "Homes" ||
         key == "lookAhead" || key == "alarmRadius";
}

inline Sight sightOfModel(const Params& params) {
  if (params.model == Model::vicsek) return {params.alignmentRadius, 360, 0, false};
  return {std::max({params.separationRadius, params.alignmentRadius, params.cohesionRadius}),
          params.fieldOfView, 0, true};
}

}  // namespace flockwork
