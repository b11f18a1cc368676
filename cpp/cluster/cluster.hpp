#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cluster/distances.hpp"
#include "flockwork/measures.hpp"

namespace flockwork {

struct ClusterOptions {
  std::uint32_t seed = 1;
  std::uint32_t replicas = 9;
  /// Items nearer than this are kin. Without it, the distances themselves decide.
  std::optional<double> kinDistance{};
};

/// Sorts items into groups by flocking, several times over. Each replica can run anywhere.
class Clustering {
 public:
  /// The replica that is most like the others.
  struct Verdict {
    std::uint32_t replica;
    /// For each item, from 0. The largest group comes first.
    std::vector<std::uint32_t> groups;
    /// For each item, the share of the replicas in which its group has the very same members.
    std::vector<double> agreement;
  };

  Clustering(const Distances& distances, const ClusterOptions& options);

  [[nodiscard]] std::uint32_t replicas() const { return kinDistances_.size(); }
  /// Infinite if all are kin.
  [[nodiscard]] double kinDistanceOf(std::uint32_t replica) const { return kinDistances_[replica]; }

  /// Returns each item's group. It also makes the bytes of a recording, unless that is null.
  std::vector<std::uint32_t> run(std::uint32_t replica, std::string* recording = nullptr) const;
  /// From what `run` gave for each replica.
  [[nodiscard]] static Verdict judge(std::span<const std::vector<std::uint32_t>> replicas);
  /// With the columns name, group and agreement.
  [[nodiscard]] std::string csvOf(const Verdict& verdict) const;

 private:
  const Distances* distances_;
  std::uint32_t seed_;
  std::vector<double> kinDistances_;
};

}  // namespace flockwork
