#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>

#include "core/sweep.hpp"
#include "mpi/ranks.hpp"

namespace flockwork {

/// Spreads runs that do not depend on each other over the threads of all ranks.
struct Farm {
  struct Worker {
    /// How many threads this run may use.
    std::uint32_t threads;
    /// Once this holds, the run should end, and its result is dropped.
    const Deadline& isOver;
    /// Counts units of work, for the bar.
    std::function<void()> tick;
  };

  /// Gives a run's result, as one line without its end. Several threads call it at once.
  std::function<std::string(std::uint32_t run, const Worker& worker)> work;
  /// On the first rank, for each result as it comes.
  std::function<void(std::uint32_t run, const std::string& result)> take;
  std::uint32_t threads = 1;
  std::uint64_t ticksPerRun = 1;
  bool showsProgress = false;

  /// Every rank must call it. Returns the signal that cut it short, or 0.
  int carryOut(std::span<const std::uint32_t> runs, Ranks& ranks) const;
};

}  // namespace flockwork
