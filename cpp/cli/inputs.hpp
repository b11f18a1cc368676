#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/request.hpp"
#include "formats/boid_table.hpp"
#include "mpi/ranks.hpp"
#include "scene/json_text.hpp"
#include "scene/meshes.hpp"

namespace flockwork {

/// The first rank reads a table, which may be a pipe, and every rank gets its bytes.
std::string readTable(const std::string& path, Ranks& ranks);

/// Runs `work`, and has any error of its begin with the file's name.
template <class Work>
auto reading(const std::string& path, const Work& work) {
  try {
    return work();
  } catch (const FlockError& error) {
    throw FlockError("cannot use " + path + ": " + error.what());
  }
}

/// The files and keys that a new flock is made from, on every rank.
struct Inputs {
  Inputs(const FlockRequest& request, Ranks& ranks);

  /// With these keys changed too, and with its meshes. It calls no other rank.
  [[nodiscard]] Scene scene(const Json& changes = Json::object()) const;

  std::string sceneText = "{}";
  /// From --preset and --set.
  Json overrides;
  Meshes meshes;
  std::string initialPath, initialText;
  std::optional<BoidTable> initial;
};

std::string jsonText(const Json& keys);

/// Each file that the request reads.
std::vector<NamedFile> inputsOf(const FlockRequest& request);
/// Throws if an output is an input or another output.
void requireDistinctFiles(std::vector<NamedFile> inputs, const std::vector<NamedFile>& outputs);
/// A slip of one option should not cost the state or the frames of a long run.
void requireSameKind(const NamedFile& output);

}  // namespace flockwork
