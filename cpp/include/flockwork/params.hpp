#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <variant>
#include <vector>

#include "flockwork/influence.hpp"
#include "flockwork/obstacle.hpp"
#include "flockwork/species.hpp"
#include "flockwork/vec3.hpp"

namespace flockwork {

enum class Boundary : std::uint8_t { walls, wrap, open };
enum class Start : std::uint8_t { scattered, group };
enum class HomeLayout : std::uint8_t { center, scattered, ring, points };
enum class WhenCaught : std::uint8_t { respawn, remove };
enum class Model : std::uint8_t { reynolds, vicsek, couzin };

/// A whole number is a double here too.
using CueValue = std::variant<double, Vec3, Boundary, HomeLayout, std::vector<Vec3>>;

/// One entry of a timeline, such as `{2, 1, {{"home", 3.0}}}`. Times are in simulated seconds.
struct Cue {
  double at = 0;
  /// Numbers and vectors ease to their new values in this time. Other values switch at once.
  double over = 0;
  /// By the names of parameters.
  std::map<std::string, CueValue, std::less<>> set{};

  bool operator==(const Cue&) const = default;
};

/// What a step reads: a member for each row of parameters.def, which starts at its default.
struct Params {
#define FLOCKWORK_PARAMETER(Type, name, initial, ...) Type name{FLOCKWORK_UNWRAP initial};
#include "flockwork/parameters.def"

  bool operator==(const Params&) const = default;
};

}  // namespace flockwork
