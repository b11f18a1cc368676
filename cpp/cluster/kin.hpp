#pragma once

#include <cstdint>
#include <vector>

#include "cluster/distances.hpp"

namespace flockwork {

/// The distances below which items are kin, one for each replica. Most are the best one, and the
/// rest are others that the data would also allow.
std::vector<double> kinDistancesFor(const Distances& distances, std::uint32_t replicas);

/// Who is drawn to whom, and who is driven off.
struct Kin {
  Kin(const Distances& distances, double kinDistance, std::uint32_t seed);

  /// For each item, up to 16 of its kin, drawn at random.
  std::vector<std::vector<std::uint32_t>> of;
  /// Two items have the same component if a chain of kin joins them. All others are strangers.
  std::vector<std::uint32_t> component;
  /// By component.
  std::vector<std::uint32_t> sizes;
};

}  // namespace flockwork
