#pragma once

#include <string>
#include <string_view>

#include "flockwork/params.hpp"

namespace flockwork {

/// What a scene file holds.
struct Scene {
  Params params;
  /// The name of the preset that it came from, or empty. It has no effect on a step.
  std::string preset;
  /// A JSON object that only the renderer understands.
  std::string look = "{}";
};

/// Reads JSON: the defaults, overridden by the preset, overridden by the other keys. Unless it
/// gives a size, the world is sized to the count. Throws FlockError on bad input.
Scene readScene(std::string_view json);

/// The version and every key, so that it reads back the same whatever becomes of the preset. The
/// keys for species, influences, formation, the timeline and the model are left out where they are
/// not used.
std::string writeScene(const Scene& scene);

}  // namespace flockwork
