#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/executor.hpp"

namespace flockwork {

/// Gives each thread a share of consecutive tasks. These work on neighbouring memory, which then
/// stays in one core's cache, from one phase of a step to the next too.
class TaskShares {
 public:
  explicit TaskShares(std::uint32_t threads) : shares_(threads) {}

  /// All earlier tasks must have been taken.
  void deal(std::uint32_t count) {
    const auto threads = static_cast<std::uint32_t>(shares_.size());
    for (std::uint32_t thread = 0; thread < threads; ++thread)
      shares_[thread].left = evenPiece(count, threads, thread);
  }

  /// Calls `body(task)` for what is left of this thread's share, and then of the others, from their
  /// far ends. Returns the number of calls.
  template <class Body>
  std::uint32_t workThrough(std::uint32_t thread, const Body& body) {
    std::uint32_t done = 0;
    for (std::size_t away = 0; away < shares_.size(); ++away) {
      Share& share = shares_[(thread + away) % shares_.size()];
      for (; const std::optional task = share.take(away == 0); ++done) body(*task);
    }
    return done;
  }

 private:
  /// On a cache line of its own.
  struct alignas(128) Share {
    std::optional<std::uint32_t> take(bool fromFront) {
      for (Range was = left; was.begin < was.end;) {
        const Range rest =
            fromFront ? Range{was.begin + 1, was.end} : Range{was.begin, was.end - 1};
        if (left.compare_exchange_weak(was, rest)) return fromFront ? was.begin : rest.end;
      }
      return std::nullopt;
    }

    std::atomic<Range> left;
  };

  std::vector<Share> shares_;
};

}  // namespace flockwork
