#pragma once

#include "core/search/neighbor_search.hpp"
#include "core/step/kernel.hpp"

HWY_BEFORE_NAMESPACE();
namespace flockwork::inline FLOCKWORK_KERNEL {

/// What the kernels of one set of vector instructions have in common.
class SimdKernel : public Kernel {
 public:
  SimdKernel(std::uint32_t capacity, Executor& executor)
      : executor_(&executor),
        search_(capacity, executor),
        progress_(capacity),
        steering_(capacity) {}

  Steering* steering() override { return steering_.data(); }
  /// An observer borrows it.
  NeighborSearch& search() { return search_; }

 protected:
  Executor* executor_;
  NeighborSearch search_;
  NeighborSearch::Progress progress_;
  Buffer<Steering> steering_;
};

}  // namespace flockwork::inline FLOCKWORK_KERNEL
HWY_AFTER_NAMESPACE();
