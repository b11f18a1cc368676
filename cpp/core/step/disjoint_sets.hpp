#pragma once

#include <atomic>
#include <cstdint>
#include <utility>
#include <vector>

namespace flockwork {

/// Union-find, for any number of threads at once. The root of a set is its lowest item, whatever
/// the order in which it was joined.
class DisjointSets {
 public:
  explicit DisjointSets(std::uint32_t count) : parents_(count) {
    for (std::uint32_t item = 0; item < count; ++item) parents_[item].store(item, kRelaxed);
  }

  std::uint32_t rootOf(std::uint32_t item) {
    for (;;) {
      const std::uint32_t parent = parents_[item].load(kRelaxed);
      const std::uint32_t above = parents_[parent].load(kRelaxed);
      if (parent == above) return parent;
      parents_[item].store(above, kRelaxed);
      item = above;
    }
  }

  void join(std::uint32_t a, std::uint32_t b) {
    for (;;) {
      a = rootOf(a);
      b = rootOf(b);
      if (a == b) return;
      if (a < b) std::swap(a, b);
      if (parents_[a].compare_exchange_strong(a, b, kRelaxed)) return;
    }
  }

 private:
  static constexpr auto kRelaxed = std::memory_order_relaxed;

  std::vector<std::atomic<std::uint32_t>> parents_;
};

}  // namespace flockwork
