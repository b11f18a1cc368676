#include <emscripten/bind.h>

#include <exception>
#include <memory>
#include <new>
#include <string>
#include <utility>

#include "core/lean.hpp"
#include "wasm/engine.hpp"
#include "wasm/errors.hpp"

namespace flockwork {
namespace {

std::string& pendingError() {
  static std::string message;
  return message;
}

bool isLean() { return kIsLean; }

/// Embind copies a text argument in without checking that it got the memory for it.
void requireMemory(std::size_t bytes) {
  void* volatile const block = ::operator new(bytes);
  ::operator delete(block);
}

std::string resolveScene(const std::string& scene, const std::string& overrides) {
  return writeEveryKey(readScene(scene, overrides));
}

std::unique_ptr<Engine> createEngine(const std::string& scene, std::uint32_t capacity,
                                     std::uint32_t threads, const emscripten::val& meshes) {
  return std::make_unique<Engine>(scene, capacity, threads, meshes);
}

EMSCRIPTEN_BINDINGS(flockwork) {
  using namespace emscripten;

  function("isLean", &isLean);
  function("takeError", &takeError);
  function("requireMemory", guarded<&requireMemory>);
  function("resolveScene", guarded<&resolveScene>);
  function("builtInMesh", guarded<&builtInMeshNamed>);
  function("createEngine", guarded<&createEngine>);

  class_<Engine>("Engine")
      .function("stepWithin", guarded<&Engine::stepWithin>)
      .function("steps", &Engine::steps)
      .function("isStepping", &Engine::isStepping)
      .function("isMeasuring", &Engine::isMeasuring)
      .function("hasMovedBoids", &Engine::hasMovedBoids)
      .function("boids", &Engine::boids)
      .function("predators", &Engine::predators)
      .function("resetCollisions", &Engine::resetCollisions)
      .function("collisions", &Engine::collisions)
      .function("ids", &Engine::ids)
      .function("species", &Engine::species)
      .function("nextId", &Engine::nextId)
      .function("forces", &Engine::forces)
      .function("moves", &Engine::moves)
      .function("adoptMeshes", guarded<&Engine::adoptMeshes>)
      .function("catchCount", &Engine::catchCount)
      .function("copy", &Engine::copy)
      .function("poses", &Engine::poses)
      .function("reservePoses", guarded<&Engine::reservePoses>)
      .function("reserve", guarded<&Engine::reserve>)
      .function("set", guarded<&Engine::set>)
      .function("preview", guarded<&Engine::preview>)
      .function("restart", guarded<&Engine::restart>)
      .function("setBoids", guarded<&Engine::setBoids>)
      .function("spawn", guarded<&Engine::spawn>)
      .function("remove", guarded<&Engine::remove>)
      .function("move", guarded<&Engine::move>)
      .function("setForces", guarded<&Engine::setForces>)
      .function("setMesh", guarded<&Engine::setMesh>)
      .function("restore", guarded<&Engine::restore>)
      .function("resume", guarded<&Engine::resume>)
      .function("disturb", guarded<&Engine::disturb>)
      .function("scene", guarded<&Engine::scene>)
      .function("metricsWithin", guarded<&Engine::metricsWithin>)
      .function("inspect", guarded<&Engine::inspect>)
      .function("counts", guarded<&Engine::counts>)
      .function("takeCatches", guarded<&Engine::takeCatches>)
      .function("near", guarded<&Engine::near>)
      .function("neighbors", guarded<&Engine::neighbors>)
      .function("groups", guarded<&Engine::groups>)
      .function("correlation", guarded<&Engine::correlation>)
      .function("snapshot", guarded<&Engine::snapshot>);
}

}  // namespace

void noteCaughtError() {
  try {
    throw;
  } catch (const NeedsFullEngine&) {
    // web/flock/worker/load-engine.ts looks for these words.
    pendingError() = "needs the full engine";
  } catch (const std::bad_alloc&) {
    pendingError() = "there is not enough memory for this";
  } catch (const std::exception& error) {
    pendingError() = error.what();
  }
}

std::string takeError() { return std::exchange(pendingError(), {}); }

}  // namespace flockwork
