// What the playground does with a table. web/playground/tables/protocol.ts describes the results.
#include <emscripten/bind.h>

#include <exception>
#include <new>
#include <string>
#include <utility>
#include <vector>

#include "cluster/cluster.hpp"
#include "core/step/whole_flock.hpp"
#include "flockwork/error.hpp"
#include "formats/boid_table.hpp"
#include "formats/snapshot.hpp"
#include "scene/meshes.hpp"
#include "wasm/js_values.hpp"

namespace flockwork {
namespace {

using emscripten::val;

val startFrom(const BoidTable& table, const std::string& keys) {
  Scene scene = table.sceneFor(keys, "{}");
  bindMeshes(scene.params.obstacles, {});
  Executor executor;
  WholeFlock flock(scene.params, scene.params.count, executor);
  flock.restore(scene.params, table.stateIn(scene.params));
  val result = val::object();
  result.set("snapshot", copyOf<std::uint8_t>(writeSnapshot(scene, flock)));
  result.set("count", scene.params.count);
  result.set("cautions", val::array(table.cautionsIn(scene.params)));
  return result;
}

val sortItems(const Distances& distances, const val& report) {
  // Someone is waiting, and there is only one thread.
  const Clustering clustering(distances, {.replicas = distances.size() > 1000 ? 3U : 9U});
  std::vector<std::vector<std::uint32_t>> replicas;
  while (replicas.size() < clustering.replicas()) {
    replicas.push_back(clustering.run(replicas.size()));
    report(static_cast<double>(replicas.size()) / (clustering.replicas() + 1));
  }
  const Clustering::Verdict verdict = Clustering::judge(replicas);
  std::string recording;
  clustering.run(verdict.replica, &recording);
  val result = val::object();
  result.set("names", val::array(distances.names));
  result.set("groups", copyOf<std::uint32_t>(verdict.groups));
  result.set("csv", copyOf<std::uint8_t>(clustering.csvOf(verdict)));
  result.set("recording", copyOf<std::uint8_t>(recording));
  return result;
}

bool beginsWithNumbers(const Csv& csv) {
  bool areNumbers = false;
  csv.forEachRow([&](const Csv::Row& row) {
    areNumbers = !row[0].empty() && std::ranges::all_of(row.cells, Csv::isNumber);
    return false;
  });
  return areNumbers;
}

val openEither(const Csv& csv, const std::string& keys, const val& report) {
  // Items may well be called x and y, and bare numbers may be either kind.
  const bool mayBeBoids = BoidTable::hasHeading(csv) || beginsWithNumbers(csv);
  Distances distances;
  try {
    distances = Distances::read(csv);
  } catch (const FlockError& error) {
    if (mayBeBoids) return startFrom(BoidTable(csv), keys);
    throw FlockError(std::string("it has no columns x and y, so it was read as distances: ") +
                     error.what());
  }
  return sortItems(distances, report);
}

/// Returns a text if it is refused.
val openTable(std::string bytes, const std::string& keys, const val& report) {
  try {
    return openEither(Csv(std::move(bytes)), keys, report);
  } catch (const std::bad_alloc&) {
    return val("there is not enough memory for it");
  } catch (const std::exception& error) {
    return val(std::string(error.what()));
  }
}

EMSCRIPTEN_BINDINGS(tables) { emscripten::function("openTable", &openTable); }

}  // namespace
}  // namespace flockwork
