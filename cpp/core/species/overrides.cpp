#include "core/species/overrides.hpp"

#include <algorithm>
#include <type_traits>
#include <vector>

#include "core/models/models.hpp"
#include "core/step/formation.hpp"

namespace flockwork {

namespace {

constexpr bool belongsToBoid(std::string_view key, std::string_view group) {
  return group != "Flock" && group != "World" && group != "Formation" && group != "Timeline" &&
         key != "predators";
}

/// Calls `use(key, member, isOwn)` for each parameter. `isOwn` is a std::bool_constant.
template <class Use>
void forEachParameter(const Use& use) {
#define FLOCKWORK_PARAMETER(Type, name, initial, legal, slider, unit, group, help) \
  use(#name, &Params::name,                                                        \
      std::bool_constant<(std::is_arithmetic_v<Type> && belongsToBoid(#name, group))>());
#include "flockwork/parameters.def"
}

}  // namespace

std::span<const std::string_view> overridableKeys() {
  static const auto keys = [] {
    std::vector<std::string_view> found;
    forEachParameter([&](std::string_view key, auto /*member*/, bool isOwn) {
      if (isOwn) found.push_back(key);
    });
    return found;
  }();
  return keys;
}

Params paramsOf(const Species& species, const Params& flock) {
  Params params;
  forEachParameter([&]<class Type>(const char* key, Type Params::* member, auto isOwn) {
    if constexpr (std::is_trivially_copyable_v<Type>) params.*member = flock.*member;
    if constexpr (decltype(isOwn)::value) {
      const auto found = species.overrides.find(key);
      if (found == species.overrides.end()) return;
      params.*member = static_cast<Type>(found->second);
      if constexpr (std::is_same_v<Type, double>)
        params.*member = formed(member, params.*member, flock.formation);
    }
  });
  // A limit of the flock's gives way to one of the species' own.
  if (!species.overrides.contains("minSpeed") && params.minSpeed > params.maxSpeed)
    params.minSpeed = params.maxSpeed / 2;
  if (!species.overrides.contains("maxSpeed") && followsRules(params))
    params.maxSpeed = std::max(params.maxSpeed, params.minSpeed);
  return params;
}

}  // namespace flockwork
