#pragma once

#include <cstdint>
#include <string>

#include "cluster/kin.hpp"
#include "flockwork/measures.hpp"

namespace flockwork {

/// Lets a boid for each item fly until it has found its kin, and come to rest. Returns the groups
/// that they rest in. It also makes the bytes of a recording, unless that is null.
Groups sortByFlocking(const Kin& kin, std::uint32_t seed, std::string* recording);

}  // namespace flockwork
