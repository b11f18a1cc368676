#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <functional>

#include "core/buffer.hpp"
#include "core/executor.hpp"
#include "core/grid.hpp"
#include "core/nearest.hpp"
#include "core/neighbors.hpp"

namespace flockwork {

/// One go at work that can take many seconds, as a search in a dense flock can.
struct Turn {
  /// If given, the work is put down once this returns true. Any thread may call it.
  const std::function<bool()>* isOver = nullptr;
  /// Goes on with work that was put down, on the same input.
  bool resumes = false;
};

/// Shows boids their neighbours, in parallel. A *task* says what to do with them:
///
///     State                       what a boid gathers; it starts value-initialised
///     wants(index)                whether this boid of the population takes part
///     see(state, neighbors)       once, or in a crowd several times with a part each
///     see(states, neighbors)      optional: the same for boids abreast
///     finish(state, self, index)  returns a result
///     store(index, result)
class NeighborSearch {
 public:
  NeighborSearch(std::uint32_t capacity, Executor& executor)
      : executor_(&executor),
        grid_(capacity),
        settled_(capacity),
        swept_(capacity / kListsPerTask + 1) {}

  /// `sight.reach` must be above 0. Returns false if the turn's deadline cut it short.
  template <class Task>
  bool run(const Population& population, const Params& params, const Sight& sight, const Task& task,
           Turn turn = {}) {
    return sight.nearest > 0 ? runOnNearest(population, params, sight, task, turn)
                             : runOnAll(population, params, sight, task, turn);
  }

  template <class Task>
  bool runOnAll(const Population& population, const Params& params, const Sight& sight,
                const Task& task, Turn turn) {
    if (!turn.resumes) {
      grid_.build(population, params, sight, sight.reach, *executor_);
      startSweep();
    }
    return sweep(kBoidsPerTask, turn, [&](Range slots) { gatherAll(slots, task); });
  }

  /// During a run: where in the population this boid is.
  [[nodiscard]] std::uint32_t indexOf(const Record& record) const {
    return grid_.indexOf(record.handle);
  }

  [[nodiscard]] Executor& executor() const { return *executor_; }

 private:
  static constexpr std::uint32_t kBoidsPerTask = 256;
  static constexpr std::uint32_t kListsPerTask = 128;
  static_assert(kListsPerTask <= kBoidsPerTask);

  void startSweep() { std::ranges::fill(swept_.first(grid_.size() / kListsPerTask + 1), false); }

  /// Calls `body` for each range of slots that is not yet swept. Returns whether none is left.
  template <class Body>
  bool sweep(std::uint32_t grain, Turn turn, const Body& body) {
    // One range is always done, so that every turn gets somewhere.
    std::atomic<bool> hasBegun = false;
    std::atomic<bool> isCutShort = false;
    executor_->parallelFor(grid_.size(), grain, [&](Range slots) {
      bool& isSwept = swept_[slots.begin / grain];
      if (isSwept || isCutShort) return;
      if (!hasBegun) {
        hasBegun = true;
      } else if (turn.isOver != nullptr && (*turn.isOver)()) {
        isCutShort = true;
        return;
      }
      body(slots);
      isSwept = true;
    });
    return !isCutShort;
  }

  /// The task is copied, so that the compiler knows that storing results cannot change it.
  template <class Task>
  void gatherAll(Range slots, const Task task) const {
    const std::uint32_t* const indices = grid_.order().indices();
    const Record* const records = grid_.records();
    const auto wants = [&](std::uint32_t slot) { return task.wants(indices[slot]); };

    std::array<typename Task::State, kBoidsPerTask> states{};
    constexpr bool kSeesAbreast = requires(const NeighborsOf<simd::kAbreast>& neighbors) {
      task.see(states.data(), neighbors);
    };
    if constexpr (kSeesAbreast) {
      forEachNeighborhood<simd::kAbreast>(grid_, slots, wants,
                                          [&](std::uint32_t slot, const auto& neighbors) {
                                            task.see(&states[slot - slots.begin], neighbors);
                                          });
    } else {
      forEachNeighborhood(grid_, slots, wants, [&](std::uint32_t slot, const Neighbors& neighbors) {
        task.see(states[slot - slots.begin], neighbors);
      });
    }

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
  bool runOnNearest(const Population& population, const Params& params, const Sight& sight,
                    const Task& task, Turn turn) {
    const std::span settled = settled_.first(population.size());
    if (!turn.resumes) {
      for (std::uint32_t index = 0; index < settled.size(); ++index)
        settled[index] = !task.wants(index);
      width_ = buildForNearest(grid_, population, params, sight, *executor_);
      startSweep();
    }
    while (true) {
      const bool isWidest = width_ == sight.reach;
      // Short of a cell's width, so that rounding cannot hide a boid in a cell further off.
      const double radius = isWidest ? width_ : 0.999 * width_;
      const NearestList::Rules rules{sight.nearest, static_cast<float>(radius * radius), &grid_,
                                     &population};
      if (!sweep(kListsPerTask, turn,
                 [&](Range slots) { gatherNearest(slots, rules, isWidest, task); }))
        return false;
      if (std::ranges::find(settled, false) == settled.end()) return true;
      width_ = 3 * width_ > sight.reach ? sight.reach : 2.5 * width_;
      grid_.build(population, params, sight, width_, *executor_);
      startSweep();
    }
  }

  template <class Task>
  void gatherNearest(Range slots, const NearestList::Rules& rules, bool isWidest,
                     const Task& task) {
    std::array<NearestList, kListsPerTask> lists;
    fillLists(slots, rules, lists.data());
    Neighbors neighbors(grid_);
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
  /// How far a run has got.
  double width_ = 0;
  Buffer<bool> swept_;
};

}  // namespace flockwork
