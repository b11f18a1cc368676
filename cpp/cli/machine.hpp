#pragma once

#include <cstdint>

#include "cli/request.hpp"
#include "core/step/kernel.hpp"
#include "mpi/ranks.hpp"

namespace flockwork {

/// For each rank.
std::uint32_t threadsFor(const MachineRequest& request, const Ranks& ranks);
const Vectors& vectorsFor(const MachineRequest& request, Ranks& ranks);
bool showsProgress(const MachineRequest& request, const Ranks& ranks);

}  // namespace flockwork
