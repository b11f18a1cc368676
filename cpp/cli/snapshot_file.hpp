#pragma once

#include <memory>
#include <string>

#include "mpi/shard.hpp"
#include "scene/scene.hpp"

// The same snapshots as the library's, with each rank reading and writing only a part.
namespace flockwork {

/// Also gives its scene.
std::unique_ptr<Shard> loadSnapshot(const std::string& path, const Machine& machine, Scene& scene);

void saveSnapshot(const std::string& path, Ranks& ranks, const Scene& scene, Shard& shard);

}  // namespace flockwork
