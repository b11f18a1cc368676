#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/executor.hpp"
#include "core/lean.hpp"
#include "core/population.hpp"
#include "core/step/forces.hpp"
#include "core/step/hunt.hpp"
#include "core/step/influences.hpp"
#include "core/step/kernel.hpp"
#include "core/step/phase.hpp"
#include "core/step/predators.hpp"
#include "core/step/senses.hpp"
#include "core/step/survey.hpp"
#include "core/world/world.hpp"
#include "flockwork/params.hpp"

namespace flockwork {

/// All of a flock's state but its parameters.
struct FlockState {
  std::uint64_t step = 0;
  Population population{0};
  std::vector<Boid> predators{};
  /// The id of the next new boid. It is raised above those in the population, if need be.
  std::uint32_t nextId = 0;
  UserForces forces{};
};

/// The parameters that the next step reads, after `step` steps: as given, but for the timeline and
/// the formation.
Params inForce(const Params& given, std::uint64_t step);

/// The boids that one process owns, and the one sequence of a step. Where several processes share
/// a flock, each has one, and its virtual functions are where they meet.
class Simulation {
 public:
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;
  virtual ~Simulation() = default;

  /// Returns false, with the boids as they were, if `isOver` cut it short. The next call goes on
  /// with that step, or begins it again if the flock has changed.
  bool step(const Deadline* isOver = nullptr);

  Metrics measure();
  /// For a flock in one process. Returns nothing if `isOver` cut it short. The next call goes on,
  /// or begins again if the flock has changed or stepped.
  std::optional<Metrics> measure(const Deadline* isOver);

  /// Those of each species, from the last measurement that was finished.
  [[nodiscard]] std::span<const SpeciesMetrics> speciesMetrics() const {
    return survey_.bySpecies();
  }

  /// Whether there is work that was put down, and that the next call will go on with.
  [[nodiscard]] bool isStepping() const { return unfinished_ != Stage::none; }
  [[nodiscard]] bool isMeasuring() const { return isMeasuring_; }

  /// Those in force. Its count, and that of each species that has one, follow the boids.
  [[nodiscard]] const Params& params() const { return params_; }
  /// The farthest that any boid sees.
  [[nodiscard]] double reach() const { return widestReachOf(context()); }
  [[nodiscard]] std::uint64_t steps() const { return step_; }
  [[nodiscard]] const Population& population() const { return population_; }
  [[nodiscard]] std::span<const Boid> predators() const { return predators_.all(); }
  [[nodiscard]] std::uint32_t nextId() const { return nextId_; }
  /// Whether any boid's row may be other than its id.
  [[nodiscard]] bool hasGaps() const { return nextId_ != params_.count; }
  [[nodiscard]] const UserForces& forces() const { return forces_; }
  /// The owned boids that the last step caught, in order of id.
  [[nodiscard]] std::span<const Catch> catches() const { return catches_; }

 protected:
  /// It has no boids until a subclass reserves memory and adds some.
  Simulation(const Params& given, std::uint64_t step, Executor& executor, const Vectors& vectors);

  [[nodiscard]] StepContext context() const {
    return {params_, world_, predators(), step_, kIsLean || species_.empty() ? nullptr : &species_};
  }
  /// Puts `params` in force, and returns those that were. If it throws, nothing has changed.
  Params adopt(Params params, const Params& given);
  /// Must follow any change in which boids there are, or in the species. All processes call it.
  void takeCensus();
  Survey& survey();
  /// Keeps the owned boids, which must fit.
  void reallocate(std::uint32_t capacity);
  /// Must follow any change to the boids or the parameters.
  void forgetUnfinishedStep() {
    unfinished_ = Stage::none;
    isMeasuring_ = false;
  }

  Params params_;
  World world_;
  Predators predators_;
  Population population_{0};
  std::uint64_t step_ = 0;
  Executor* executor_;
  std::unique_ptr<Kernel> kernel_;
  std::uint32_t nextId_ = 0;
  UserForces forces_;

 private:
  enum class Stage : std::uint8_t { none, steering, rays, warnings };

  /// Brings the ghosts up to this step. Measuring may need more of them than stepping does.
  virtual void exchangeGhosts(bool /*toMeasure*/) {}
  /// Whether every process has finished, given whether this one has.
  virtual bool haveAllFinished(bool hasFinished) { return hasFinished; }
  /// Replaces these hunters with those of all processes, in the same order on each.
  virtual void agreeOnHunters(std::vector<BoidRow>& /*hunters*/) {}
  /// Replaces the nearest prey that this process owns with the nearest of all.
  virtual void agreeOnPrey(std::span<Prey> /*nearest*/) {}
  /// Replaces each value with its total over all processes.
  virtual void sum(std::span<double> /*values*/) {}
  /// The timeline has changed the boundary.
  virtual void followEdge() {}
  virtual void enter(Phase /*phase*/) {}

  /// Must come before `params_` becomes these. If it throws, nothing has changed.
  void prepareFor(const Params& params);
  void followTimeline();
  bool decide(const StepContext& now, const Deadline* isOver);
  void direct(const StepContext& now);
  void settleCatches();
  [[nodiscard]] std::unique_ptr<Kernel> newKernel(const Params& params,
                                                  std::uint32_t capacity) const;

  const Vectors* vectors_;
  /// Only while there is a timeline.
  std::shared_ptr<const Params> given_;
  SpeciesTable species_;
  Hunt hunt_;
  Influences influences_;
  std::vector<Catch> catches_;
  Survey survey_;
  Stage unfinished_ = Stage::none;
  bool isMeasuring_ = false;
};

}  // namespace flockwork
