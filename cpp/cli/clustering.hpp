#pragma once

#include "cli/request.hpp"
#include "mpi/ranks.hpp"

namespace flockwork {

/// Carries out `flockwork cluster`, and returns its exit status.
int cluster(const ClusterRequest& request, Ranks& ranks);

}  // namespace flockwork
