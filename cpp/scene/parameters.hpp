#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

#include "core/limits.hpp"
#include "flockwork/params.hpp"

namespace flockwork {

struct Limits {
  double min, max;
};

inline constexpr Limits kWeight{0, 100};
inline constexpr Limits kLength{kMinLength, kMaxLength};
inline constexpr Limits kCoordinate{-kMaxLength, kMaxLength};

/// An enum member of Params, with the name of each value.
struct Choice {
  std::span<const std::string_view> names;
  std::size_t (*get)(const Params&);
  void (*set)(Params&, std::size_t);
};

struct Parameter {
  std::string_view name;
  std::variant<double Params::*, std::uint32_t Params::*, Vec3 Params::*, Choice,
               std::vector<Vec3> Params::*, std::vector<Obstacle> Params::*,
               std::vector<Species> Params::*, std::vector<Influence> Params::*,
               std::vector<Cue> Params::*>
      field;
  /// For a list, the range of its length.
  Limits legal;
};

/// What people are told of a parameter. It is kept apart so that the WebAssembly need not carry it.
struct ParameterNotes {
  /// The part of the legal range that a control offers.
  Limits slider;
  std::string_view unit;
  std::string_view group;
  std::string_view help;
};

/// The keys of a look whose spelling the reader corrects. A new key need not join them, because
/// the renderer takes any spelling.
inline constexpr auto kLookKeys =
    std::to_array<std::string_view>({"creature", "colorBy", "scenery", "camera", "color",
                                     "creatureSize", "background", "trails", "fit"});

/// The rows of parameters.def.
std::span<const Parameter> parameters();

/// `row` must be one of `parameters()` itself, and not a copy.
const ParameterNotes& notesOn(const Parameter& row);
std::vector<std::string_view> modelsThatIgnore(const Parameter& row);

}  // namespace flockwork
