#include "cluster/kin.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "core/math/exact_math.hpp"
#include "core/math/random.hpp"
#include "core/step/disjoint_sets.hpp"

namespace flockwork {

namespace {

constexpr double kEveryone = std::numeric_limits<double>::infinity();

struct TreeEdge {
  double length;
  std::uint32_t a, b;
};

/// The minimum spanning tree, by Prim's algorithm. The shortest edge comes first.
std::vector<TreeEdge> spanningTreeOf(const Distances& distances) {
  std::vector<TreeEdge> edges;
  for (std::uint32_t item = 1; item < distances.size(); ++item)
    edges.push_back({distances.between(0, item), 0, item});
  for (auto next = edges.begin(); next != edges.end(); ++next) {
    std::iter_swap(next, std::ranges::min_element(next, edges.end(), {}, &TreeEdge::length));
    for (auto other = next + 1; other != edges.end(); ++other) {
      const double length = distances.between(next->b, other->b);
      if (length < other->length) *other = {length, next->b, other->b};
    }
  }
  std::ranges::stable_sort(edges, {}, &TreeEdge::length);
  return edges;
}

struct Gap {
  /// The length of the edge above it.
  double kinDistance;
  double weight;
};

/// Between the lengths of successive edges. One weighs more the wider it is as a ratio, and the
/// more pairs it parts, so that a lone outlier does not hide the groups.
std::vector<Gap> gapsIn(const Distances& distances) {
  // Added to each length, so that the ratios of the shortest do not count for much.
  constexpr double kFloorShare = 0.03;
  // What it takes to outweigh one group of all.
  constexpr double kLeastWidth = 0.15;
  const auto fourth = [](double value) { return value * value * value * value; };
  const auto pairs = static_cast<double>(distances.values.size());
  const double floor =
      kFloorShare * std::accumulate(distances.values.begin(), distances.values.end(), 0.0) / pairs;

  std::vector<Gap> gaps{{kEveryone, fourth(kLeastWidth)}};
  const std::vector edges = spanningTreeOf(distances);
  DisjointSets sets(distances.size());
  std::vector<double> sizes(distances.size(), 1);
  double joinedPairs = 0;
  for (std::size_t at = 0; at + 1 < edges.size(); ++at) {
    const std::uint32_t a = sets.rootOf(edges[at].a);
    const std::uint32_t b = sets.rootOf(edges[at].b);
    joinedPairs += sizes[a] * sizes[b];
    sizes[std::min(a, b)] = sizes[a] + sizes[b];
    sets.join(a, b);
    const double above = edges[at + 1].length;
    if (above == edges[at].length) continue;
    const double width = naturalLog((above + floor) / (edges[at].length + floor));
    // Nor do a few twins among items that are otherwise all apart.
    const double joinedItems = static_cast<double>(at + 1) / static_cast<double>(edges.size());
    gaps.push_back({above, fourth(width) * (1 - joinedPairs / pairs) *
                               fourth(std::min(1.0, 2 * joinedItems))});
  }
  std::ranges::stable_sort(gaps, std::greater(), &Gap::weight);
  return gaps;
}

}  // namespace

std::vector<double> kinDistancesFor(const Distances& distances, std::uint32_t replicas) {
  // The replicas are shared out by weight, as seats are by votes in the method of Sainte-Laguë.
  const std::vector gaps = gapsIn(distances);
  std::vector<double> seats(gaps.size());
  std::vector<double> chosen;
  while (chosen.size() < replicas) {
    std::size_t best = 0;
    const auto claimOf = [&](std::size_t at) { return gaps[at].weight / (2 * seats[at] + 1); };
    for (std::size_t at = 1; at < gaps.size(); ++at) best = claimOf(at) > claimOf(best) ? at : best;
    ++seats[best];
    chosen.push_back(gaps[best].kinDistance);
  }
  return chosen;
}

Kin::Kin(const Distances& distances, double kinDistance, std::uint32_t seed)
    : of(distances.size()), sizes(distances.size()) {
  constexpr std::size_t kMostKept = 16;
  DisjointSets sets(distances.size());
  std::vector<std::uint64_t> offered(distances.size());
  // Reservoir sampling.
  const auto offer = [&](std::uint32_t to, std::uint32_t item) {
    const std::uint64_t place =
        Random::mix(std::uint64_t{seed} << 32 | to << 16 | item) % ++offered[to];
    if (of[to].size() < kMostKept) {
      of[to].push_back(item);
    } else if (place < kMostKept) {
      of[to][place] = item;
    }
  };
  for (std::uint32_t a = 1; a < distances.size(); ++a) {
    for (std::uint32_t b = 0; b < a; ++b) {
      if (distances.between(a, b) >= kinDistance) continue;
      sets.join(a, b);
      offer(a, b);
      offer(b, a);
    }
  }
  for (std::uint32_t item = 0; item < distances.size(); ++item)
    ++sizes[component.emplace_back(sets.rootOf(item))];
}

}  // namespace flockwork
