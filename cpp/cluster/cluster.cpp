#include "cluster/cluster.hpp"

#include <cmath>
#include <map>
#include <numeric>
#include <utility>

#include "cluster/sorting_flock.hpp"
#include "core/math/random.hpp"

namespace flockwork {

namespace {

using Labels = std::span<const std::uint32_t>;

/// Adds 1 for each item whose group has the same members in both.
void countAgreement(Labels first, Labels second, std::span<double> counts) {
  std::vector<std::uint32_t> inFirst(first.size());
  std::vector<std::uint32_t> inSecond(first.size());
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> inBoth;
  for (std::size_t item = 0; item < first.size(); ++item) {
    ++inFirst[first[item]];
    ++inSecond[second[item]];
    ++inBoth[{first[item], second[item]}];
  }
  for (std::size_t item = 0; item < first.size(); ++item) {
    const std::uint32_t shared = inBoth[{first[item], second[item]}];
    if (shared == inFirst[first[item]] && shared == inSecond[second[item]]) ++counts[item];
  }
}

}  // namespace

Clustering::Clustering(const Distances& distances, const ClusterOptions& options)
    : distances_(&distances),
      seed_(options.seed),
      kinDistances_(options.kinDistance ? std::vector(options.replicas, *options.kinDistance)
                                        : kinDistancesFor(distances, options.replicas)) {}

std::vector<std::uint32_t> Clustering::run(std::uint32_t replica, std::string* recording) const {
  const auto seed = static_cast<std::uint32_t>(Random::mix(std::uint64_t{seed_} << 32 | replica));
  return sortByFlocking(Kin(*distances_, kinDistances_[replica], seed), seed, recording).labels;
}

Clustering::Verdict Clustering::judge(std::span<const std::vector<std::uint32_t>> replicas) {
  Verdict best{};
  double mostAgreed = -1;
  for (std::uint32_t replica = 0; replica < replicas.size(); ++replica) {
    std::vector<double> counts(replicas[replica].size());
    for (const auto& other : replicas) countAgreement(replicas[replica], other, counts);
    const double agreed = std::accumulate(counts.begin(), counts.end(), 0.0);
    if (agreed <= mostAgreed) continue;
    mostAgreed = agreed;
    best = {replica, replicas[replica], std::move(counts)};
  }
  for (double& share : best.agreement) share /= static_cast<double>(replicas.size());
  return best;
}

std::string Clustering::csvOf(const Verdict& verdict) const {
  std::string text = "name,group,agreement\n";
  for (std::uint32_t item = 0; item < distances_->size(); ++item) {
    text.append(textCell(distances_->names[item])).push_back(',');
    appendCell(text, verdict.groups[item] + 1);
    appendCell(text, std::round(1000 * verdict.agreement[item]) / 1000);
    text.back() = '\n';
  }
  return text;
}

}  // namespace flockwork
