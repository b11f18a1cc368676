#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cluster/cluster.hpp"

// The arguments of each subcommand. A path is empty if it was not given.
namespace flockwork {

/// An option that names a file, and its path.
using NamedFile = std::pair<std::string, std::string>;

/// What the work is done on.
struct MachineRequest {
  /// 0 picks by the cores.
  std::uint32_t threads = 0;
  /// Empty picks the widest.
  std::string vectors;
  bool progress = false;
};

/// What `run` and `sweep` share.
struct FlockRequest : MachineRequest {
  std::string sceneFile, preset, initial;
  std::vector<std::string> settings, meshes;
  std::uint64_t steps = 0;
  std::uint64_t every = 1;
  std::optional<double> groupRadius;
  std::string output;
};

/// `flockwork run`
struct Request : FlockRequest {
  [[nodiscard]] std::vector<NamedFile> outputs() const {
    return {{"--output", output},     {"--record", record}, {"--metrics", metrics},
            {"--snapshot", snapshot}, {"--groups", groups}, {"--correlation", correlation}};
  }

  std::string resume;
  std::optional<std::uint64_t> until;
  std::string record, metrics, snapshot, groups, correlation;
  bool includesStart = false;
  bool hasAllMeasures = false;
  std::optional<double> checkpointSeconds;
};

struct SweepRequest : FlockRequest {
  std::vector<std::string> varied;
  std::uint64_t settle = 0;
};

struct ClusterRequest : MachineRequest {
  std::string distances, output, record;
  ClusterOptions options;
};

}  // namespace flockwork
