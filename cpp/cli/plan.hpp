#pragma once

#include <cstdint>
#include <memory>

#include "cli/metrics_log.hpp"
#include "cli/output.hpp"
#include "cli/recorder.hpp"
#include "cli/request.hpp"
#include "flockwork/scene.hpp"
#include "mpi/subdomain.hpp"

namespace flockwork {

/// A request that has passed every check. A file that was not asked for is null.
struct Plan {
  Scene scene;
  std::unique_ptr<Subdomain> flock;
  std::uint64_t firstStep = 0;
  std::uint64_t lastStep = 0;
  std::unique_ptr<Output> output, snapshot, groups, correlation;
  std::unique_ptr<Recorder> recorder;
  std::unique_ptr<MetricsLog> metrics;
};

/// Reads the inputs and claims the outputs. It changes no file, so neither does a refusal.
Plan planFor(const Request& request, const Machine& machine);

}  // namespace flockwork
