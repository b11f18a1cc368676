#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/executor.hpp"
#include "core/flocking.hpp"
#include "core/moment.hpp"
#include "core/population.hpp"

namespace flockwork {

/// A few hunters, faster than their prey and less nimble. They catch none, so the count holds.
/// They move as boids do, among the same walls and obstacles.
class Predators {
 public:
  /// Keeps those that there are, and adds or drops some to match the scene.
  void set(const Params& params, const World& world, std::uint64_t step);
  void restore(std::span<const Boid> predators);

  /// Each aims at the boid nearest to it. This reads the boids, so it comes before they move.
  void aim(const Moment& moment, const Population& prey, Executor& executor);
  /// The boids read where predators are, so this comes after they move.
  void advance(const Moment& moment);

  [[nodiscard]] std::span<const Boid> all() const {
    return population_.boids.first(population_.owned);
  }

 private:
  Params params_;
  Population population_{kMaxPredators};
  std::array<Steering, kMaxPredators> steering_{};
};

}  // namespace flockwork
