#include "cli/warnings.hpp"

#include <algorithm>
#include <cstdio>
#include <optional>

#include "core/models/models.hpp"
#include "scene/names.hpp"
#include "scene/parameters.hpp"

namespace flockwork {

namespace {

std::optional<std::string> whyUnheeded(const Parameter& row, const Params& params) {
  const std::string key(row.name);
  if (isIgnoredBy(params.model, key, notesOn(row).group))
    return "this scene's model ignores " + key + (key == "noise" ? "; it has angularNoise" : "");
  const auto hasOwn = [&](const Species& species) { return species.overrides.contains(key); };
  if (!params.species.empty() && std::ranges::all_of(params.species, hasOwn))
    return key + " has no effect, as every species has its own";
  return std::nullopt;
}

}  // namespace

std::vector<std::string> warningsOf(const Inputs& inputs, const Params& params,
                                    const Json& varied) {
  std::vector<std::string> warnings;
  for (const auto& [name, mesh] : inputs.meshes) {
    if (std::ranges::find(params.obstacles, name, &Obstacle::mesh) == params.obstacles.end())
      warnings.push_back("no obstacle uses the mesh " + quote(name));
  }
  if (inputs.initial) {
    for (const std::string& caution : inputs.initial->cautionsIn(params))
      warnings.push_back("in " + inputs.initialPath + ", " + caution);
  }
  std::vector<std::string_view> given;
  for (const Json* const keys : {&inputs.overrides, &varied}) {
    for (auto item = keys->begin(); item != keys->end(); ++item) given.emplace_back(item.key());
  }
  for (const Parameter& row : parameters()) {
    const std::optional why = findName(given, row.name) ? whyUnheeded(row, params) : std::nullopt;
    if (why) warnings.push_back(*why);
  }
  return warnings;
}

void warn(const std::string& warning) { std::fprintf(stderr, "flockwork: %s\n", warning.c_str()); }

}  // namespace flockwork
