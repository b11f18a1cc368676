#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "core/executor.hpp"
#include "core/params.hpp"
#include "core/population.hpp"
#include "core/stepper.hpp"

namespace flockwork {

/// All of a flock's state but its parameters.
struct FlockState {
  std::uint64_t step;
  std::span<const Boid> boids;
  std::span<const std::uint32_t> collisions;
  std::span<const std::uint8_t> touching;
};

/// A whole flock in one process: boid `i` has id `i`. Parameters must come from the scene reader.
/// A call that throws FlockError has changed nothing.
class Flock {
 public:
  Flock(const Params& params, std::uint32_t capacity, Executor& executor);

  void step();

  /// Boids stay where they are, unless that is no longer in the world. A larger count scatters
  /// new boids; a smaller one drops the last.
  void set(const Params& params);
  void setBoids(std::span<const Boid> boids);
  /// Around `centre`, or scattered if there is none.
  void spawn(std::uint32_t count, std::optional<Vec3> centre);
  void restore(const Params& params, const FlockState& state);

  void requireRoomFor(std::uint64_t count) const;

  [[nodiscard]] const Params& params() const { return params_; }
  [[nodiscard]] std::uint32_t capacity() const { return population_.capacity; }
  [[nodiscard]] FlockState state() const;

  /// For measuring. It is valid until the next call that is not const.
  FlockingInput survey() { return stepper_.survey(params_, step_, population_); }
  [[nodiscard]] Executor& executor() const { return stepper_.executor(); }

 private:
  void settleFrom(std::uint32_t first, std::uint32_t count);

  Params params_;
  Population population_;
  Stepper stepper_;
  std::uint64_t step_ = 0;
};

}  // namespace flockwork
