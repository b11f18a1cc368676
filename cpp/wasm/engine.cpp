#include "wasm/engine.hpp"

#include <emscripten/emscripten.h>

#include <cmath>
#include <cstring>
#include <optional>
#include <utility>

#include "core/lean.hpp"
#include "formats/snapshot.hpp"
#include "scene/species.hpp"
#include "wasm/js_values.hpp"
#include "wasm/moves.hpp"

namespace flockwork {

using emscripten::typed_memory_view;
using emscripten::val;

namespace {

Deadline deadlineIn(double milliseconds) {
  return [end = emscripten_get_now() + milliseconds] { return emscripten_get_now() > end; };
}

Params disturbed(Params params, const Params& by) {
  params.obstacles.insert(params.obstacles.end(), by.obstacles.begin(), by.obstacles.end());
  if (by.attraction == 0) return params;
  params.attraction = by.attraction;
  params.attractor = by.attractor;
  params.attractorRadius = by.attractorRadius;
  return params;
}

std::shared_ptr<const Mesh> meshOf(const std::string& name, const val& mesh) {
  requireFullEngine();
  return makeMesh(name, itemsOf<float>(mesh["vertices"]),
                  itemsOf<std::uint32_t>(mesh["triangles"]));
}

Meshes meshesOf(const val& pairs) {
  Meshes meshes;
  for (unsigned at = 0; !kIsLean && at < pairs["length"].as<unsigned>(); ++at) {
    const auto name = pairs[at][0].as<std::string>();
    meshes[name] = meshOf(name, pairs[at][1]);
  }
  return meshes;
}

/// Adds those that came with a scene, in the place of any with the same name.
Meshes withMeshesOf(const Scene& scene, Meshes meshes) {
  for (const Obstacle& obstacle : scene.params.obstacles) {
    if (obstacle.geometry && obstacle.geometry != builtInMesh(obstacle.mesh))
      meshes[obstacle.mesh] = obstacle.geometry;
  }
  return meshes;
}

Scene bound(Scene scene, const Meshes& meshes) {
  if (!kIsLean) bindMeshes(scene.params.obstacles, withMeshesOf(scene, meshes));
  return scene;
}

void pushPair(const val& list, const std::string& name, const val& value) {
  list.call<void>("push", val::array(std::vector{val(name), value}));
}

}  // namespace

Engine::Engine(const std::string& scene, std::uint32_t capacity, std::uint32_t threads,
               const val& meshes)
    : meshes_(meshesOf(meshes)),
      scene_(bound(readScene(scene), meshes_)),
      pool_(threads),
      flock_(scene_.params, capacity, pool_) {}

bool Engine::stepWithin(double milliseconds) {
  const Deadline isOver = deadlineIn(milliseconds);
  if (!flock_.step(std::isinf(milliseconds) ? nullptr : &isOver)) return false;
  if (!kIsLean) catches_.insert(catches_.end(), flock_.catches().begin(), flock_.catches().end());
  return true;
}

val Engine::takeCatches() {
  requireFullEngine();
  std::vector<double> numbers;
  for (const auto& [step, hunter, isByInfluence, prey, species, position] : catches_) {
    const auto number = [](auto value) { return static_cast<double>(value); };
    numbers.insert(numbers.end(),
                   {number(step), number(hunter), number(isByInfluence), number(prey),
                    number(species), position.x, position.y, position.z});
  }
  catches_.clear();
  return copyOf<double>(numbers);
}

val Engine::metricsWithin(double milliseconds) {
  requireFullEngine();
  const Deadline isOver = deadlineIn(milliseconds);
  const std::optional<Metrics> metrics = flock_.measure(&isOver);
  if (!metrics) return val::null();
  const val list = val::array();
  for (const SpeciesMetrics& own : flock_.speciesMetrics()) {
    val object = toJs(own);
    object.set("count", own.count);
    list.call<void>("push", object);
  }
  val object = toJs(*metrics);
  object.set("species", list);
  return object;
}

val Engine::inspect(std::uint32_t id) {
  requireFullEngine();
  return toJs(flock_.inspect(id));
}

val Engine::near(const val& position, double radius) {
  requireFullEngine();
  return copyOf<std::uint32_t>(flock_.near(vectorOf(position), radius));
}

val Engine::neighbors() {
  requireFullEngine();
  const NeighborLists lists = flock_.neighbors();
  val object = val::object();
  object.set("offsets", copyOf<std::uint32_t>(lists.offsets));
  object.set("ids", copyOf<std::uint32_t>(lists.ids));
  return object;
}

val Engine::groups(const val& radius) {
  requireFullEngine();
  const Groups found = flock_.groups(optionalNumberOf(radius));
  val object = val::object();
  object.set("sizes", copyOf<std::uint32_t>(found.sizes));
  object.set("labels", copyOf<std::uint32_t>(found.labels));
  return object;
}

val Engine::correlation(const val& radius) {
  requireFullEngine();
  const Correlation found = flock_.correlation(optionalNumberOf(radius));
  val object = val::object();
  object.set("distances", copyOf<double>(found.distances));
  object.set("values", copyOf<double>(found.values));
  object.set("pairs", copyOf<std::uint32_t>(found.pairs));
  object.set("length", found.length);
  return object;
}

const Scene& Engine::currentScene() {
  scene_.params.count = flock_.params().count;
  if (!kIsLean) scene_.params.species = flock_.params().species;
  return scene_;
}

Params Engine::moved(const Scene& changed) const {
  return withMoves(changed.params, scene_.params, flock_.params());
}

std::string Engine::scene() { return writeEveryKey(currentScene()); }

std::string Engine::counts() {
  const Params& now = flock_.params();
  std::string text = "{\"count\":" + std::to_string(now.count);
  if (!kIsLean && now.species != scene_.params.species)
    text += ",\"species\":" + toJson(currentScene().params.species).dump();
  return text + "}";
}

std::string Engine::set(const std::string& changes, bool stretch) {
  Scene changed = bound(changeScene(currentScene(), changes), meshes_);
  std::string text = writeChange(scene_, changed);
  hasMovedBoids_ = flock_.set(disturbed(moved(changed), disturbance_.params), stretch);
  scene_ = std::move(changed);
  return text;
}

std::string Engine::preview(const std::string& changes) {
  requireFullEngine();
  const Scene& now = currentScene();
  return writeChange(now, changeScene(now, changes));
}

void Engine::restart(const std::string& scene, const std::string& file,
                     const std::string& overrides) {
  Scene fresh = readScene(scene);
  if (!kIsLean)
    bindMeshes(fresh.params.obstacles, withMeshesOf(readScene(file, overrides), meshes_));
  flock_.restart(disturbed(fresh.params, disturbance_.params));
  scene_ = std::move(fresh);
}

void Engine::disturb(const std::string& keys) {
  Scene disturbance = changeScene(disturbance_, keys);
  hasMovedBoids_ = flock_.set(disturbed(moved(currentScene()), disturbance.params));
  disturbance_ = std::move(disturbance);
}

void Engine::setBoids(const val& float64s) {
  // Before the copy, which would otherwise fail for a less telling reason.
  flock_.requireCapacityFor(float64s["length"].as<std::size_t>() / 9);
  flock_.setBoids(itemsOf<double, Boid>(float64s));
}

void Engine::spawn(std::uint32_t count, const val& center, const std::string& species) {
  flock_.spawn(count, optionalVectorOf(center), species);
}

void Engine::remove(const val& ids) {
  requireFullEngine();
  flock_.remove(itemsOf<std::uint32_t>(ids));
}

void Engine::move(const std::string& id, const val& place) {
  requireFullEngine();
  flock_.move(id, moveOf(place));
  const std::vector<Obstacle>& obstacles = scene_.params.obstacles;
  hasMovedBoids_ = std::ranges::find(obstacles, id, &Obstacle::id) != obstacles.end();
}

val Engine::moves() const {
  val pairs = val::array();
  forEachMoved(scene_.params, flock_.params(),
               [&](auto /*list*/, const auto& /*inScene*/, const auto& now) {
                 pushPair(pairs, now.id, moveTo(now));
               });
  return pairs;
}

void Engine::setForces(const val& float64s) {
  requireFullEngine();
  flock_.setForces(float64s.isNull()
                       ? UserForces()
                       : forcesOfRows(itemsOf<double>(float64s), flock_.population()));
}

val Engine::forces() const {
  return kIsLean || flock_.forces().empty() ? val::undefined()
                                            : copyOf<std::uint8_t>(flock_.forces());
}

void Engine::setMesh(const std::string& name, const val& mesh) {
  requireFullEngine();
  Meshes meshes = meshes_;
  meshes[name] = meshOf(name, mesh);
  Scene changed = currentScene();
  bindMeshes(changed.params.obstacles, meshes);
  hasMovedBoids_ = flock_.set(disturbed(moved(changed), disturbance_.params));
  scene_ = std::move(changed);
  meshes_ = std::move(meshes);
}

val Engine::adoptMeshes() {
  val pairs = val::array();
  if (kIsLean) return pairs;
  for (const Obstacle& obstacle : scene_.params.obstacles) {
    if (!obstacle.geometry) continue;
    const auto known = meshes_.find(obstacle.mesh);
    if (obstacle.geometry == builtInMesh(obstacle.mesh)) {
      if (known == meshes_.end()) continue;
      meshes_.erase(known);
      pushPair(pairs, obstacle.mesh, val::undefined());
    } else if (known == meshes_.end() || known->second != obstacle.geometry) {
      meshes_[obstacle.mesh] = obstacle.geometry;
      pushPair(pairs, obstacle.mesh, toJs(*obstacle.geometry));
    }
  }
  return pairs;
}

val builtInMeshNamed(const std::string& name) {
  requireFullEngine();
  const std::shared_ptr<const Mesh> mesh = builtInMesh(name);
  return mesh ? toJs(*mesh) : val::undefined();
}

void Engine::restore(const val& bytes) {
  requireFullEngine();
  const SnapshotReader reader(static_cast<std::uint64_t>(bytes["length"].as<double>()),
                              [&](std::uint64_t offset, std::span<std::byte> into) {
                                const auto begin = static_cast<double>(offset);
                                viewOf<std::uint8_t>(into).call<void>(
                                    "set", bytes.call<val>("subarray", begin, begin + into.size()));
                              });
  Scene saved = reader.verifiedScene();
  flock_.requireCapacityFor(saved.params.count);
  flock_.restore(disturbed(saved.params, disturbance_.params), reader.state());
  scene_ = std::move(saved);
}

void Engine::resume(const val& frame, std::uint32_t nextId, const val& forces) {
  const auto count = frame["count"].as<std::uint32_t>();
  FlockState state{static_cast<std::uint64_t>(frame["step"].as<double>()), Population(count),
                   itemsOf<double, Boid>(frame["predators"]), nextId};
  if (!kIsLean && !forces.isUndefined()) state.forces = itemsOf<std::uint8_t, UserForce>(forces);
  Population& population = state.population;
  for (; population.owned < count; ++population.owned) population.put(population.owned, BoidRow{});
  viewOf<double>(population.ownedBoids()).call<void>("set", frame["boids"]);
  viewOf<std::uint32_t>(population.collisions.first(count)).call<void>("set", frame["collisions"]);
  viewOf<std::uint32_t>(population.id.first(count)).call<void>("set", frame["ids"]);
  viewOf<std::uint8_t>(population.species.first(count)).call<void>("set", frame["species"]);
  flock_.restore(disturbed(moved(scene_), disturbance_.params), state);
}

val Engine::snapshot() {
  requireFullEngine();
  val bytes;
  SnapshotWriter writer(
      {moved(scene_), scene_.preset, scene_.look}, flock_, [&](std::uint64_t offset, Bytes part) {
        bytes.call<void>("set", viewOf<std::uint8_t>(part), static_cast<double>(offset));
      });
  bytes = val::global("Uint8Array").new_(static_cast<double>(writer.size()));
  writer.writeAll(flock_);
  return bytes;
}

val Engine::boids() const { return viewOf<double>(flock_.boids()); }
val Engine::predators() const { return viewOf<double>(flock_.predators()); }
val Engine::collisions() const { return viewOf<std::uint32_t>(flock_.collisions()); }
val Engine::ids() const { return viewOf<std::uint32_t>(flock_.ids()); }
val Engine::species() const { return viewOf<std::uint8_t>(flock_.species()); }

val Engine::poses(float elapsed, float settle, float lean, bool isFromAbove) {
  updatePoses(poses_, flock_, {elapsed, settle, lean, isFromAbove}, pool_);
  return val(typed_memory_view(poses_.size() * (sizeof(Pose) / sizeof(float)),
                               reinterpret_cast<const float*>(poses_.data())));
}

std::uintptr_t Engine::reserve(std::size_t bytes) {
  return reinterpret_cast<std::uintptr_t>(
      reserved_.emplace_back(bytes / sizeof(double) + 1).data());
}

void Engine::copy(std::uintptr_t to, std::uintptr_t from, std::uint32_t bytes) {
  pool_.parallelFor(bytes, 1 << 18, [=](Range part) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): JavaScript knows memory by address
    const auto at = [&](std::uintptr_t base) { return reinterpret_cast<void*>(base + part.begin); };
    std::memcpy(at(to), at(from), part.end - part.begin);
  });
}

}  // namespace flockwork
