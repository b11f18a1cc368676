#include "scene/parameters.hpp"

#include <array>
#include <type_traits>

#include "core/models/models.hpp"

namespace flockwork {

namespace {

// The name of each value of an enum.
template <class Enum>
constexpr std::array<std::string_view, 0> kValueNames{};
template <>
constexpr std::array<std::string_view, 3> kValueNames<Boundary>{"walls", "wrap", "open"};
template <>
constexpr std::array<std::string_view, 2> kValueNames<Start>{"scattered", "group"};
template <>
constexpr std::array<std::string_view, 4> kValueNames<HomeLayout>{"center", "scattered", "ring",
                                                                  "points"};
template <>
constexpr std::array<std::string_view, 2> kValueNames<WhenCaught>{"respawn", "remove"};
template <>
constexpr std::array<std::string_view, 3> kValueNames<Model>{"reynolds", "vicsek", "couzin"};

template <class Type, Type Params::* kMember>
constexpr auto fieldOf() {
  if constexpr (std::is_enum_v<Type>) {
    return Choice{
        kValueNames<Type>,
        [](const Params& params) { return static_cast<std::size_t>(params.*kMember); },
        [](Params& params, std::size_t value) { params.*kMember = static_cast<Type>(value); }};
  } else {
    return kMember;
  }
}

constexpr Limits kLengthOrZero{0, kMaxLength};

constexpr std::array kParameters{
#define FLOCKWORK_PARAMETER(Type, name, initial, legal, ...) \
  Parameter{#name, fieldOf<Type, &Params::name>(), Limits{FLOCKWORK_UNWRAP legal}},
#include "flockwork/parameters.def"
};

constexpr std::array kNotes{
#define FLOCKWORK_PARAMETER(Type, name, initial, legal, slider, ...) \
  ParameterNotes{Limits{FLOCKWORK_UNWRAP slider}, __VA_ARGS__},
#include "flockwork/parameters.def"
};

}  // namespace

std::span<const Parameter> parameters() { return kParameters; }

const ParameterNotes& notesOn(const Parameter& row) {
  return kNotes[static_cast<std::size_t>(&row - kParameters.data())];
}

std::vector<std::string_view> modelsThatIgnore(const Parameter& row) {
  std::vector<std::string_view> names;
  for (std::uint8_t at = 0; const std::string_view name : kValueNames<Model>) {
    if (isIgnoredBy(static_cast<Model>(at++), row.name, notesOn(row).group)) names.push_back(name);
  }
  return names;
}

}  // namespace flockwork
