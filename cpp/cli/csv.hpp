#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "cli/file.hpp"
#include "mpi/shard.hpp"

namespace flockwork {

/// A row for each boid, in order of id.
void saveBoids(const std::string& path, Ranks& ranks, Shard& shard);

/// A row for each step that is measured.
class MetricsLog {
 public:
  /// Past step 0, it keeps the rows up to `step` of any log that is at `path`.
  MetricsLog(const std::string& path, Ranks& ranks, std::uint64_t step);

  void add(std::uint64_t step, double time, const Metrics& metrics);
  void sync();

 private:
  Ranks* ranks_;
  /// On the first rank only.
  std::unique_ptr<File> file_;
  std::uint64_t end_ = 0;
};

}  // namespace flockwork
