#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "mpi/ranks.hpp"
#include "scene/scene.hpp"

namespace flockwork {

/// The arguments of `flockwork run`. A path is empty if it was not given.
struct Request {
  std::string sceneFile, preset, resume;
  std::vector<std::string> settings;
  std::uint64_t steps = 0;
  std::optional<std::uint64_t> until;

  std::string output, record, metrics, snapshot;
  std::uint64_t every = 1;
  double checkpointSeconds = 60;

  /// 0 picks by the cores.
  std::uint32_t threads = 0;
  /// Empty picks the widest.
  std::string vectors;
  bool progress = false;
};

/// From its scene file, preset and settings.
Scene sceneOf(const Request& request, Ranks& ranks);

/// Throws if an output cannot be written, or would overwrite another file of the run.
void checkPaths(const Request& request, Ranks& ranks);

}  // namespace flockwork
