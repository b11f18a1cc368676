#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "core/executor.hpp"
#include "core/population.hpp"
#include "core/step/context.hpp"
#include "core/step/disjoint_sets.hpp"
#include "core/step/measure.hpp"
#include "core/step/steering.hpp"
#include "core/sweep.hpp"

namespace flockwork {

/// The stages of a step, and their working memory. It is compiled once for each set of vector
/// instructions. A stage that returns false was cut short by its slice's deadline.
class Kernel {
 public:
  Kernel() = default;
  Kernel(const Kernel&) = delete;
  Kernel& operator=(const Kernel&) = delete;
  virtual ~Kernel() = default;

  // These three only read the boids.
  virtual bool steer(const StepContext& context, const Population& population, Slice slice) = 0;
  virtual bool castRays(const StepContext& context, const Population& population, Slice slice) = 0;
  virtual bool warn(const StepContext& context, const Population& population, Slice slice) = 0;
  /// Moves the boids as those decided.
  virtual void move(const StepContext& context, Population& population) = 0;

  /// What they decided for each boid. More may be added to it before the move.
  virtual Steering* steering() = 0;
};

/// Looks at a flock with the neighbour search of a kernel. A stage that was put down can go on
/// afterwards. Each of these concerns the owned boids.
class Observer {
 public:
  Observer() = default;
  Observer(const Observer&) = delete;
  Observer& operator=(const Observer&) = delete;
  virtual ~Observer() = default;

  virtual std::optional<NeighborhoodSums> sumNeighborhoods(const Params& params,
                                                           const Population& population,
                                                           Slice slice) = 0;
  virtual Inspection inspect(const StepContext& context, const Population& population,
                             std::uint32_t index) = 0;
  virtual void countNeighbors(const Params& params, const Population& population,
                              std::uint32_t* counts) = 0;
  /// Writes the ids of each one's neighbours, from its start on.
  virtual void listNeighbors(const Params& params, const Population& population,
                             std::uint32_t* starts, std::uint32_t* ids) = 0;
  /// Joins the indexes of every two that are within the radius.
  virtual void joinNeighbors(const Params& params, const Population& population, double radius,
                             DisjointSets& sets) = 0;
};

/// A set of vector instructions. The lean engine has only the first of the functions.
struct Vectors {
  std::string_view name;
  std::unique_ptr<Kernel> (*newKernel)(std::uint32_t capacity, Executor& executor);
  std::unique_ptr<Kernel> (*newSpeciesKernel)(std::uint32_t capacity, Executor& executor);
  std::unique_ptr<Kernel> (*newModelKernel)(std::uint32_t capacity, Executor& executor);
  std::unique_ptr<Observer> (*newObserver)(Kernel& kernel, std::uint32_t capacity);
};

/// Those that this CPU can run, the widest first. All give the same bits.
std::span<const Vectors> availableVectors();

}  // namespace flockwork
