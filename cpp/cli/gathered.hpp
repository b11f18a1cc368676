#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "mpi/subdomain.hpp"

namespace flockwork {

/// The measures that need the whole flock in one place. Only the first rank has them.
struct Gathered {
  /// Every rank must call it.
  Gathered(const Subdomain& flock, std::optional<double> groupRadius);

  std::vector<std::uint32_t> ids;
  Groups groups;
  Correlation correlation;
};

}  // namespace flockwork
