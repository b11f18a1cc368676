#include "scene/scene.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "core/lean.hpp"
#include "core/models/models.hpp"
#include "flockwork/error.hpp"
#include "scene/cues.hpp"
#include "scene/fitting.hpp"
#include "scene/influences.hpp"
#include "scene/lists.hpp"
#include "scene/look.hpp"
#include "scene/parameters.hpp"
#include "scene/presets.hpp"
#include "scene/scene_meshes.hpp"
#include "scene/species.hpp"
#include "scene/values.hpp"

namespace flockwork {

namespace {

template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

void read(const Parameter& row, const Json& value, Params& params) {
  const std::string key(row.name);
  std::visit(
      Overloaded{
          [&](double Params::* field) { params.*field = readNumber(key, value, row.legal); },
          [&](std::uint32_t Params::* field) {
            params.*field = readInteger(key, value, row.legal);
          },
          [&](Vec3 Params::* field) {
            params.*field = readVector(key, value, row.legal, params.dimensions);
          },
          [&](std::vector<Vec3> Params::* field) {
            params.*field = readPoints(key, value, row.legal);
          },
          [&](std::vector<Obstacle> Params::* field) {
            params.*field = readObstacles(key, value, row.legal, params.dimensions);
          },
          [&](std::vector<Species> Params::* field) {
            params.*field = readSpecies(key, value, row.legal);
          },
          [&](std::vector<Influence> Params::* field) {
            params.*field = readInfluences(key, value, row.legal, params.dimensions);
          },
          [&](std::vector<Cue> Params::* field) {
            params.*field = readCues(key, value, row.legal, params.dimensions);
          },
          [&](const Choice& choice) { choice.set(params, readChoice(key, value, choice.names)); },
      },
      row.field);
}

void requireReadableVersion(const Json& document) {
  static constexpr std::array<std::string_view, 1> kVersion{"version"};
  for (const auto& [key, value] : document.items()) {
    if (!findName(kVersion, key)) continue;
    const std::uint32_t version = readInteger("version", value, {1, 1e9});
    if (version <= kSceneVersion) continue;
    throw FlockError("this scene is version " + quote(version) +
                     ", but this release of Flockwork reads up to version " + quote(kSceneVersion));
  }
}

/// The document's keys, checked and in their standard spelling.
Json readKeys(std::string_view json) {
  const Json document = parseJson(json);
  // First, because a later version may well have keys that this one does not know.
  if (document.is_object()) requireReadableVersion(document);
  std::vector<std::string_view> names{"version", "preset", "look", "meshes"};
  for (const Parameter& row : parameters()) names.push_back(row.name);
  return withKnownKeys(document, names, "the scene");
}

void overlay(Scene& scene, const Json& keys) {
  if (keys.contains("meshes")) requireFullEngine();
  Meshes meshes = kIsLean ? Meshes() : nameMeshes(scene.params.obstacles);
  // Vectors are read by the number of dimensions, so that goes first.
  for (const bool first : {true, false}) {
    for (const Parameter& row : parameters()) {
      if ((row.name == "dimensions") == first && keys.contains(row.name))
        read(row, keys[row.name], scene.params);
    }
  }
  if (keys.contains("homePoints") && !keys.contains("homeLayout") &&
      !scene.params.homePoints.empty())
    scene.params.homeLayout = HomeLayout::points;
  if (!kIsLean) {
    if (keys.contains("meshes")) readMeshes(keys["meshes"], meshes);
    // Any other is for the caller to find.
    for (Obstacle& obstacle : scene.params.obstacles) {
      if (obstacle.shape != Shape::mesh) continue;
      const auto given = meshes.find(obstacle.mesh);
      obstacle.geometry = given != meshes.end() ? given->second : builtInMesh(obstacle.mesh);
    }
  }
  if (!kIsLean && keys.contains("species") && !keys.contains("count"))
    scene.params.count = countThatFits(scene.params);
  if (keys.contains("look")) {
    Json look = parseJson(scene.look);
    look.merge_patch(readLook("look", keys["look"]));
    scene.look = look.dump();
  }
}

bool isSameList(const Parameter& row, const Params& a, const Params& b) {
  return std::visit(
      Overloaded{[&]<class Item>(std::vector<Item> Params::* list) { return a.*list == b.*list; },
                 [](const auto& /*other*/) { return false; }},
      row.field);
}

/// Leaving these keys out lets a release that came before them read the scene.
bool isLaterAndUnused(std::string_view key, const Params& params) {
  return (key == "species" && params.species.empty()) ||
         (key == "influences" && params.influences.empty()) ||
         (key == "whenCaught" && params.whenCaught == WhenCaught::respawn) ||
         (key == "formation" && params.formation == 0) ||
         (key == "formationPoints" && params.formationPoints.empty()) ||
         (key == "timeline" && params.timeline.empty()) ||
         (key == "timelineLoop" && params.timelineLoop == 0) ||
         (followsRules(params) &&
          (key == "model" || (key == "angularNoise" && params.angularNoise == 0) ||
           (key == "turnRate" && params.turnRate == Params().turnRate)));
}

std::string written(const Scene& scene, const Scene* known, bool hasEveryKey) {
  Json document;
  document["version"] = kSceneVersion;
  document["preset"] = scene.preset.empty() ? Json() : Json(scene.preset);
  for (const Parameter& row : parameters()) {
    if (!hasEveryKey && isLaterAndUnused(row.name, scene.params)) continue;
    if (known == nullptr || !isSameList(row, scene.params, known->params))
      document[row.name] = valueOf(row, scene.params);
  }
  if (known == nullptr || scene.look != known->look) document["look"] = parseJson(scene.look);
  return document.dump();
}

/// A short look leaves space for the longest lists.
bool hasLongLook(const Scene& scene) { return scene.look.size() > 1000; }

/// A look that is merged from several, or given as text, can pass a limit that none of them did.
void requireReadableOnceWritten(const Scene& scene) {
  try {
    parseJson(hasLongLook(scene) ? writeScene(scene) : R"({"look":)" + scene.look + "}");
  } catch (const FlockError& error) {
    throw FlockError(std::string("with this look, ") + error.what());
  }
}

/// Checks what no single key can.
Scene checked(Scene scene, bool hasNewLook) {
  Params& params = scene.params;
  // A model ignores minSpeed, which then gives way.
  if (!followsRules(params) && params.minSpeed > params.maxSpeed)
    params.minSpeed = params.maxSpeed / 2;
  if (params.minSpeed > params.maxSpeed) {
    throw FlockError("minSpeed (" + quote(params.minSpeed) + ") must not be above maxSpeed (" +
                     quote(params.maxSpeed) + "); set both together");
  }
  if (!kIsLean) {
    checkSpecies(params);
    checkInfluences(params);
  }
  params.size = withDepth(params.size);
  if (hasNewLook || hasLongLook(scene)) requireReadableOnceWritten(scene);
  return scene;
}

Scene presetScene(const Json& name) {
  Scene scene;
  if (name.is_null()) return scene;

  const Json presets = parseJson(kPresetsJson);
  std::vector<std::string_view> names;
  for (const auto& preset : presets.items()) names.emplace_back(preset.key());
  scene.preset = names[readChoice("preset", name, names)];
  overlay(scene, presets[scene.preset]);
  return scene;
}

Scene freshScene(const Json& keys) {
  const Scene preset = presetScene(keys.value("preset", Json()));
  Scene scene = preset;
  overlay(scene, keys);
  Params& params = scene.params;
  // With no preset the world only grows: a few boids placed by hand should find the default size.
  if (!keys.contains("size"))
    keepDensity(preset.params, scene.preset.empty() ? 1 : kLeastPresetShare, params);
  if (!keys.contains("obstacles")) fitObstacles(preset.params, params);
  if (!kIsLean && !keys.contains("influences")) fitInfluences(preset.params, params);
  // With a weaker pull, a large mill breaks into schools.
  const bool isLargeMill = scene.preset == "mill" && params.count > 5 * preset.params.count;
  if (!keys.contains("size") && !keys.contains("home") && !isLargeMill)
    fitHomePull(preset.params, params);
  // A limit that the user never chose gives way to one that they did.
  if (!keys.contains("minSpeed") && params.minSpeed > params.maxSpeed)
    params.minSpeed = params.maxSpeed / 2;
  if (!keys.contains("maxSpeed") && followsRules(params))
    params.maxSpeed = std::max(params.maxSpeed, params.minSpeed);
  return checked(scene, keys.contains("look"));
}

}  // namespace

Scene readScene(std::string_view json) { return freshScene(readKeys(json)); }

Scene readScene(std::string_view json, std::string_view overrides) {
  Json keys = readKeys(json);
  Json changes = readKeys(overrides);
  if (keys.contains("look") && changes.contains("look")) {
    Json look = readLook("look", keys["look"]);
    look.update(readLook("look", changes["look"]));
    changes["look"] = look;
  }
  keys.update(changes);
  return freshScene(keys);
}

Scene changeScene(const Scene& scene, std::string_view json) {
  const Json keys = readKeys(json);
  if (keys.contains("preset")) return freshScene(keys);
  Scene changed = scene;
  overlay(changed, keys);
  return checked(std::move(changed), keys.contains("look"));
}

Scene validated(Scene scene) {
  const Meshes meshes = nameMeshes(scene.params.obstacles);
  Json keys{{"look", scene.look}};
  for (const Parameter& row : parameters()) keys[row.name] = valueOf(row, scene.params);
  Scene read;
  if (!scene.preset.empty()) read.preset = presetScene(scene.preset).preset;
  overlay(read, keys);
  bindMeshes(read.params.obstacles, meshes);
  return checked(read, scene.look.size() > 2);
}

Json valueOf(const Parameter& row, const Params& params) {
  return std::visit(
      Overloaded{
          [&](double Params::* field) { return Json(params.*field); },
          [&](std::uint32_t Params::* field) { return Json(params.*field); },
          [&](auto Params::* field) { return toJson(params.*field); },
          [&](const Choice& choice) { return toJson(choice.get(params), choice.names); },
      },
      row.field);
}

std::string writeScene(const Scene& scene) { return written(scene, nullptr, false); }

std::string writeEveryKey(const Scene& scene) { return written(scene, nullptr, true); }

std::string writeChange(const Scene& before, const Scene& after) {
  return written(after, &before, true);
}

}  // namespace flockwork
