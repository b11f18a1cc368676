// Prints the parameter table and the presets as JSON, for schema.js to turn into types and docs.
#include <cstdio>
#include <variant>

#include "core/species/overrides.hpp"
#include "core/step/timeline.hpp"
#include "core/world/shapes.hpp"
#include "formats/snapshot.hpp"
#include "scene/json_text.hpp"
#include "scene/parameters.hpp"
#include "scene/presets.hpp"
#include "scene/scene.hpp"

namespace {

using namespace flockwork;

Json describe(const Parameter& row) {
  // In the order of the alternatives of Parameter::field.
  constexpr std::array kTypes{"number",    "integer", "vector",     "choice", "points",
                              "obstacles", "species", "influences", "cues"};
  static_assert(kTypes.size() == std::variant_size_v<decltype(row.field)>);
  const auto* const choice = std::get_if<Choice>(&row.field);
  const ParameterNotes& notes = notesOn(row);
  return {
      {"name", row.name},
      {"type", kTypes[row.field.index()]},
      {"initial", valueOf(row, Params())},
      {"legal", {row.legal.min, row.legal.max}},
      {"slider", {notes.slider.min, notes.slider.max}},
      {"choices", choice != nullptr ? Json(choice->names) : Json::array()},
      {"unit", notes.unit},
      {"group", notes.group},
      {"help", notes.help},
      {"ignoredBy", modelsThatIgnore(row)},
  };
}

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): a throw here should stop the build
int main() {
  Json schema{{"version", kSceneVersion},
              {"maxSceneBytes", kMaxSceneBytes},
              {"snapshotMark", kSnapshotMark},
              {"presets", parseJson(kPresetsJson)}};
  for (const Parameter& row : parameters()) schema["parameters"].push_back(describe(row));
  for (std::size_t shape = 0; shape < shapes::kNames.size(); ++shape)
    schema["shapes"][shapes::kNames[shape]] = shapes::keysOf(static_cast<Shape>(shape));
  schema["cueKeys"] = cueKeys();
  schema["speciesKeys"] = overridableKeys();
#define FLOCKWORK_RULE(Rule, name, ...) schema["rules"].push_back(#name);
#include "flockwork/parameters.def"
  std::puts(schema.dump().c_str());
}
