#pragma once

#include "cli/request.hpp"
#include "mpi/ranks.hpp"

namespace flockwork {

/// Carries out `flockwork run`, and returns its exit status.
int run(const Request& request, Ranks& ranks);

}  // namespace flockwork
