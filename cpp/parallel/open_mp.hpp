#pragma once

#include <cstdint>

#include "core/executor.hpp"

namespace flockwork {

/// Runs tasks on OpenMP's threads.
class OpenMp final : public Executor {
 public:
  explicit OpenMp(std::uint32_t threads) : threads_(threads) {}

  [[nodiscard]] std::uint32_t threads() const override { return threads_; }

 private:
  void run(std::uint32_t count, Job job) override {
#pragma omp parallel for schedule(dynamic) num_threads(threads_) if (count > 1)
    for (std::uint32_t task = 0; task < count; ++task) job.call(job.context, task);
  }

  std::uint32_t threads_;
};

}  // namespace flockwork
