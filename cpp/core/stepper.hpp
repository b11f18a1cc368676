#pragma once

#include <algorithm>
#include <cstdint>

#include "core/buffer.hpp"
#include "core/executor.hpp"
#include "core/flocking.hpp"
#include "core/grid.hpp"
#include "core/motion.hpp"
#include "core/population.hpp"

namespace flockwork {

/// One step, and all the working memory for it. Nothing carries over from step to step.
class Stepper {
 public:
  Stepper(std::uint32_t capacity, Executor& executor)
      : executor_(&executor), grid_(capacity), steering_(capacity) {}

  void advance(const Params& params, std::uint64_t step, Population& population) {
    if (params.reach() > 0) {
      steerByNeighbors(survey(params, step, population), *executor_, steering_.data());
    } else {
      std::ranges::fill(steering_.first(population.owned), Steering{});
    }
    Motion(params, step).advance(population, steering_.data(), *executor_);
  }

  /// Sorts the population as it is now into the grid.
  FlockingInput survey(const Params& params, std::uint64_t step, const Population& population) {
    grid_.build(population, params, *executor_);
    return {params, population, grid_, step};
  }

  [[nodiscard]] Executor& executor() const { return *executor_; }

 private:
  Executor* executor_;
  Grid grid_;
  Buffer<Steering> steering_;
};

}  // namespace flockwork
