#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>

#include "core/measure.hpp"
#include "core/predators.hpp"
#include "mpi/halo.hpp"
#include "mpi/partition.hpp"
#include "mpi/ranks.hpp"
#include "mpi/timers.hpp"
#include "parallel/kernel.hpp"

namespace flockwork {

/// What a run is carried out on.
struct Machine {
  Ranks& ranks;
  Executor& executor;
  const Vectors& vectors;
  Timers& timers;
};

/// One rank's part of a flock, which steps to the same bits as a whole Flock. Every rank must make
/// the same calls. Predators are few, so each rank steps them all.
class Shard {
 public:
  /// Writes the boids with these ids to the start of the population.
  using Fill = std::function<void(Population& population, Range ids)>;

  /// A new flock.
  Shard(const Params& params, const Machine& machine);
  /// A saved one.
  Shard(const Params& params, const Machine& machine, std::uint64_t step,
        std::span<const Boid> predators, const Fill& fill);

  void step();
  Metrics measure();

  /// Hands the flock out in order of id, a bounded piece to each rank in each round. In a round,
  /// the pieces follow the order of the ranks, and may be empty.
  void forEachPiece(
      const std::function<void(std::uint32_t firstId, std::span<const Traveller>)>& use);

  [[nodiscard]] std::uint64_t steps() const { return step_; }
  [[nodiscard]] std::span<const Boid> predators() const { return predators_.all(); }
  [[nodiscard]] const Population& population() const { return population_; }

 private:
  [[nodiscard]] Moment moment() const { return {params_, world_, predators_.all(), step_}; }
  void balanceIfDue();
  void balance();
  void migrate();
  void refreshGhosts();
  void makeRoomFor(std::size_t count);
  void put(std::uint32_t index, const Traveller& traveller);

  Params params_;
  Machine machine_;
  World world_;
  Predators predators_;
  std::uint64_t step_;
  Population population_{0};
  std::unique_ptr<Kernel> kernel_;
  /// Null for a rank on its own.
  std::unique_ptr<Partition> partition_;
  Halo halo_;
  bool ghostsAreFresh_ = false;
};

}  // namespace flockwork
