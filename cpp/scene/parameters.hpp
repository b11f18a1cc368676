#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <variant>

#include "core/params.hpp"

namespace flockwork {

/// The most boids in any scene. Memory usually sets a lower limit.
inline constexpr std::uint32_t kMaxCount = 100'000'000;

struct Limits {
  double min, max;
};

/// An enum member of Params, with the name of each value.
struct Choice {
  std::span<const std::string_view> names;
  std::size_t (*get)(const Params&);
  void (*set)(Params&, std::size_t);
};

struct Parameter {
  std::string_view name;
  std::variant<double Params::*, std::uint32_t Params::*, Vec3 Params::*, Choice> field;
  /// The default, as JSON.
  std::string_view initial;
  Limits legal;
  /// The part of the legal range that a control offers.
  Limits slider;
  std::string_view unit;
  std::string_view group;
  std::string_view help;
};

/// The one table from which validation, types, controls, attributes and the reference derive.
std::span<const Parameter> parameters();

}  // namespace flockwork
