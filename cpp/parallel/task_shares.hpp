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
    const auto edge = [&](std::uint64_t share) {
      return static_cast<std::uint32_t>(share * count / shares_.size());
    };
    for (std::size_t share = 0; share < shares_.size(); ++share)
      shares_[share].left = Range{edge(share), edge(share + 1)};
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
    std::optional<std::uint32_t> take(bool first) {
      for (Range was = left; was.begin < was.end;) {
        const Range rest = first ? Range{was.begin + 1, was.end} : Range{was.begin, was.end - 1};
        if (left.compare_exchange_weak(was, rest)) return first ? was.begin : rest.end;
      }
      return std::nullopt;
    }

    std::atomic<Range> left{};
  };

  std::vector<Share> shares_;
};

}  // namespace flockwork
