#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/buffer.hpp"
#include "core/executor.hpp"
#include "core/grid.hpp"
#include "core/nearest.hpp"
#include "core/neighbors.hpp"

namespace flockwork {

/// Shows boids their neighbours, in parallel. A *task* says what to do with them:
///
///     State                       what a boid gathers; it starts value-initialised
///     wants(index)                whether this boid of the population takes part
///     see(state, neighbors)       once, or in a crowd several times with a part each
///     finish(state, self, index)  returns a result
///     store(index, result)
class NeighborSearch {
 public:
  NeighborSearch(std::uint32_t capacity, Executor& executor)
      : executor_(&executor), grid_(capacity), settled_(capacity) {}

  /// `sight.reach` must be above 0.
  template <class Task>
  void run(const Population& population, const Params& params, const Sight& sight,
           const Task& task) {
    if (sight.nearest > 0) {
      runOnNearest(population, params, sight, task);
    } else {
      runOnAll(population, params, sight, task);
    }
  }

  template <class Task>
  void runOnAll(const Population& population, const Params& params, const Sight& sight,
                const Task& task) {
    grid_.build(population, params, sight, sight.reach, *executor_);
    executor_->parallelFor(grid_.size(), kBoidsPerTask,
                           [&](Range slots) { gatherAll(slots, task); });
  }

  /// During a run: where in the population this boid is.
  [[nodiscard]] std::uint32_t indexOf(const Record& record) const {
    return grid_.order().indices()[record.slot];
  }

  [[nodiscard]] Executor& executor() const { return *executor_; }

 private:
  static constexpr std::uint32_t kBoidsPerTask = 256;
  static constexpr std::uint32_t kListsPerTask = 128;

  /// The task is copied, so that the compiler knows that storing results cannot change it.
  template <class Task>
  void gatherAll(Range slots, const Task task) const {
    const std::uint32_t* const indices = grid_.order().indices();
    const Record* const records = grid_.records();
    const auto wants = [&](std::uint32_t slot) { return task.wants(indices[slot]); };

    std::array<typename Task::State, kBoidsPerTask> states{};
    forEachNeighborhood(grid_, slots, wants, [&](std::uint32_t slot, const Neighbors& neighbors) {
      task.see(states[slot - slots.begin], neighbors);
    });

    std::array<decltype(task.finish(states[0], records[0], 0)), kBoidsPerTask> results;
    for (std::uint32_t slot = slots.begin; slot < slots.end; ++slot) {
      if (wants(slot))
        results[slot - slots.begin] =
            task.finish(states[slot - slots.begin], records[slot], indices[slot]);
    }
    // These writes miss the cache. In a loop that does nothing else, many are under way at once.
    for (std::uint32_t slot = slots.begin; slot < slots.end; ++slot) {
      if (wants(slot)) task.store(indices[slot], results[slot - slots.begin]);
    }
  }

  /// Most boids find their k nearest within narrow cells, however long the reach. The others try
  /// again with wider cells, so the result is exact, and the same whatever widths are chosen.
  template <class Task>
  void runOnNearest(const Population& population, const Params& params, const Sight& sight,
                    const Task& task) {
    const std::span settled = settled_.first(population.size());
    for (std::uint32_t index = 0; index < settled.size(); ++index)
      settled[index] = !task.wants(index);

    for (double width = buildForNearest(grid_, population, params, sight, *executor_);;) {
      const bool isWidest = width == sight.reach;
      // Short of a cell's width, so that rounding cannot hide a boid in a cell further off.
      const double radius = isWidest ? width : 0.999 * width;
      const NearestList::Rules rules{sight.nearest, static_cast<float>(radius * radius), &grid_,
                                     &population};
      executor_->parallelFor(grid_.size(), kListsPerTask,
                             [&](Range slots) { gatherNearest(slots, rules, isWidest, task); });
      if (std::ranges::find(settled, false) == settled.end()) return;
      width = 3 * width > sight.reach ? sight.reach : 2.5 * width;
      grid_.build(population, params, sight, width, *executor_);
    }
  }

  template <class Task>
  void gatherNearest(Range slots, const NearestList::Rules& rules, bool isWidest,
                     const Task& task) {
    std::array<NearestList, kListsPerTask> lists;
    fillLists(slots, rules, lists.data());
    Neighbors neighbors(grid_.optics());
    for (std::uint32_t slot = slots.begin; slot < slots.end; ++slot) {
      const std::uint32_t index = grid_.order().indices()[slot];
      NearestList& list = lists[slot - slots.begin];
      if (settled_[index] || (list.size() < rules.most && !isWidest)) continue;
      settled_[index] = true;
      typename Task::State state{};
      list.show(grid_.records()[slot], neighbors);
      task.see(state, neighbors);
      task.store(index, task.finish(state, grid_.records()[slot], index));
    }
  }

  HWY_NOINLINE void fillLists(Range slots, const NearestList::Rules& rules,
                              NearestList* lists) const {
    forEachNeighborhood(
        grid_, slots, [&](std::uint32_t slot) { return !settled_[grid_.order().indices()[slot]]; },
        [&](std::uint32_t slot, const Neighbors& neighbors) {
          lists[slot - slots.begin].offer(neighbors, rules);
        });
  }

  Executor* executor_;
  Grid grid_;
  Buffer<bool> settled_;
};

}  // namespace flockwork
