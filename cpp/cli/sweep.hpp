#pragma once

#include "cli/request.hpp"
#include "mpi/ranks.hpp"

namespace flockwork {

/// Carries out `flockwork sweep`, and returns its exit status.
int sweep(const SweepRequest& request, Ranks& ranks);

}  // namespace flockwork
