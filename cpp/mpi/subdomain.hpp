#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/piece.hpp"
#include "core/step/simulation.hpp"
#include "mpi/halo.hpp"
#include "mpi/partition.hpp"
#include "mpi/ranks.hpp"
#include "mpi/timers.hpp"

namespace flockwork {

/// What a run is carried out on.
struct Machine {
  Ranks& ranks;
  Executor& executor;
  const Vectors& vectors;
  Timers& timers;
};

/// One rank's part of a flock, which steps to the same bits as the whole. Every rank must make the
/// same calls. Predators are few, so each rank steps them all.
class Subdomain final : public Simulation {
 public:
  /// Makes the boids in these rows of the whole flock the population's owned ones.
  using Fill = std::function<void(Range rows, Population& population)>;

  /// A new flock.
  Subdomain(const Params& params, const Machine& machine);
  /// A saved one, whose boids come from `fill`.
  Subdomain(const Params& params, const Machine& machine, const FlockState& state,
            const Fill& fill);

  /// Hands the flock out in order of id, a bounded piece to each rank in each round. In a round,
  /// the pieces follow the order of the ranks, and may be empty.
  void forEachPiece(const std::function<void(const Piece& piece)>& use) const;

  [[nodiscard]] Ranks& ranks() const { return *ranks_; }
  [[nodiscard]] Executor& executor() const { return *executor_; }

 private:
  void exchangeGhosts(bool toMeasure) override;
  bool haveAllFinished(bool hasFinished) override;
  void agreeOnHunters(std::vector<BoidRow>& hunters) override;
  void agreeOnPrey(std::span<Prey> nearest) override;
  void sum(std::span<double> values) override { ranks_->sum(values); }
  void followEdge() override;
  void enter(Phase phase) override { timers_->enter(phase); }

  void requireAscendingIds();
  void balanceIfDue();
  void balance();
  void migrate();
  void growFor(std::size_t count);

  Ranks* ranks_;
  Timers* timers_;
  /// Null for a rank on its own.
  std::unique_ptr<Partition> partition_;
  Halo halo_;
  std::optional<std::uint64_t> stepOfGhosts_;
  bool ghostsServeMeasuring_ = false;
};

/// Takes the rows from a whole flock, which must outlive it.
Subdomain::Fill rowsOf(const Population& whole);

}  // namespace flockwork
