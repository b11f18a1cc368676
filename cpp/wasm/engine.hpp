#pragma once

#include <emscripten/val.h>

#include <cstdint>
#include <string>
#include <vector>

#include "core/step/whole_flock.hpp"
#include "parallel/thread_pool.hpp"
#include "scene/meshes.hpp"
#include "scene/scene.hpp"
#include "wasm/poses.hpp"

namespace flockwork {

/// A flock with its scene and threads, in terms that JavaScript can call. A view that it returns
/// is into the module's memory, and is valid until the next call.
class Engine {
 public:
  /// `meshes` is a list of pairs: a name, and an object with `vertices` and `triangles`.
  Engine(const std::string& scene, std::uint32_t capacity, std::uint32_t threads,
         const emscripten::val& meshes);

  /// Works on a step for about this long at most, which may be for ever. Returns whether it is
  /// finished.
  bool stepWithin(double milliseconds);
  /// Returns the keys that may have changed, as JSON.
  std::string set(const std::string& changes, bool stretch);
  /// What `set` would return. It changes nothing.
  std::string preview(const std::string& changes);
  /// `scene` was resolved from the other two, which hold any meshes that came with it.
  void restart(const std::string& scene, const std::string& file, const std::string& overrides);
  void setBoids(const emscripten::val& float64s);
  /// `center` is a list of three numbers, or undefined.
  void spawn(std::uint32_t count, const emscripten::val& center, const std::string& species);
  void remove(const emscripten::val& ids);
  void move(const std::string& id, const emscripten::val& place);
  /// Null clears them.
  void setForces(const emscripten::val& float64s);
  void setMesh(const std::string& name, const emscripten::val& mesh);
  void resetCollisions() { flock_.resetCollisions(); }
  void restore(const emscripten::val& bytes);
  /// Goes on from a frame that another engine published, and from what that gave for the others.
  void resume(const emscripten::val& frame, std::uint32_t nextId, const emscripten::val& forces);
  /// Scene keys for an attractor and more obstacles. Each acts until it is given again, but is no
  /// part of the scene or of a snapshot.
  void disturb(const std::string& keys);

  std::string scene();
  /// As JSON, the keys of the scene that follow the number of boids.
  std::string counts();
  /// Null if that is not long enough. The next call goes on, unless the flock has changed. Those
  /// of each species are a list, in the scene's order.
  emscripten::val metricsWithin(double milliseconds);
  emscripten::val inspect(std::uint32_t id);
  emscripten::val near(const emscripten::val& position, double radius);
  emscripten::val neighbors();
  /// Each takes a number, or undefined.
  emscripten::val groups(const emscripten::val& radius);
  emscripten::val correlation(const emscripten::val& radius);
  emscripten::val snapshot();

  /// Those since the last call, as web/flock/catches.ts reads them.
  emscripten::val takeCatches();
  [[nodiscard]] std::size_t catchCount() const { return catches_.size(); }

  // With a frame and the scene, these are all of its state.
  [[nodiscard]] std::uint32_t nextId() const { return flock_.nextId(); }
  /// Bytes, or undefined.
  [[nodiscard]] emscripten::val forces() const;
  /// A list of pairs: an id, and the move that takes it from the scene to where it is.
  [[nodiscard]] emscripten::val moves() const;
  /// To follow a new or changed scene. Keeps the meshes that came with it, and returns them as the
  /// constructor takes them. One that has given way to a built-in one is undefined.
  emscripten::val adoptMeshes();

  [[nodiscard]] double steps() const { return static_cast<double>(flock_.steps()); }
  [[nodiscard]] bool isStepping() const { return flock_.isStepping(); }
  [[nodiscard]] bool isMeasuring() const { return flock_.isMeasuring(); }
  /// Whether the last `set`, `disturb`, `move` or `setMesh` may have changed what a frame holds.
  [[nodiscard]] bool hasMovedBoids() const { return hasMovedBoids_; }
  [[nodiscard]] emscripten::val boids() const;
  [[nodiscard]] emscripten::val predators() const;
  [[nodiscard]] emscripten::val collisions() const;
  [[nodiscard]] emscripten::val ids() const;
  [[nodiscard]] emscripten::val species() const;

  /// Must come before `poses`, so that a flock that is not drawn has no memory for them.
  void reservePoses() { poses_.reserve(flock_.capacity() + kMaxPredators); }
  /// Brings them up to date.
  emscripten::val poses(float elapsed, float settle, float lean, bool isFromAbove);

  /// Sets aside memory for as long as the engine lives, and returns its address.
  std::uintptr_t reserve(std::size_t bytes);
  /// memcpy on all threads.
  void copy(std::uintptr_t to, std::uintptr_t from, std::uint32_t bytes);

 private:
  const Scene& currentScene();
  /// The parameters of a changed scene, with what has been moved where it is now.
  [[nodiscard]] Params moved(const Scene& changed) const;

  Meshes meshes_;
  Scene scene_;
  Scene disturbance_;
  ThreadPool pool_;
  WholeFlock flock_;
  std::vector<Catch> catches_;
  std::vector<Buffer<double>> reserved_;
  std::vector<Pose> poses_;
  bool hasMovedBoids_ = false;
};

/// Undefined if there is none of that name.
emscripten::val builtInMeshNamed(const std::string& name);

}  // namespace flockwork
