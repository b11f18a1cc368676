// Cavagna et al. (2010). Scale-free correlations in starling flocks. PNAS 107, 11865.
#include "core/step/correlation.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <vector>

#include "core/math/random.hpp"

namespace flockwork {

namespace {

constexpr std::size_t kCorrelationBins = 50;
/// The time goes with the square of this.
constexpr std::size_t kMostCorrelated = 4000;

struct Fluctuation {
  Vec3 position, velocity;
};

/// Sums over some pairs.
struct Bin {
  Bin& operator+=(const Bin& other) {
    return *this = {pairs + other.pairs, distances + other.distances, products + other.products};
  }

  double pairs, distances, products;
};

/// Of all boids, or of one from each of so many even stretches of rows.
std::vector<Fluctuation> fluctuationsOf(std::span<const Boid> boids) {
  const std::uint64_t count = std::min(boids.size(), kMostCorrelated);
  std::vector<Fluctuation> sample;
  Vec3 mean{};
  for (std::uint64_t at = 0; at < count; ++at) {
    const std::uint64_t first = at * boids.size() / count;
    const std::uint64_t stretch = (at + 1) * boids.size() / count - first;
    const Boid& boid = boids[first + Random::mix(at) % stretch];
    sample.push_back({boid.position, boid.velocity});
    mean += boid.velocity * (1 / static_cast<double>(count));
  }
  for (Fluctuation& each : sample) each.velocity -= mean;
  return sample;
}

/// Where the line through the values, which begins at 1, first comes down to 0.
double firstZeroOf(const Correlation& correlation) {
  double distance = 0;
  double value = 1;
  for (std::size_t at = 0; at < correlation.values.size(); ++at) {
    const double next = correlation.values[at];
    if (next <= 0)
      return distance + (correlation.distances[at] - distance) * value / (value - next);
    distance = correlation.distances[at];
    value = next;
  }
  return std::numeric_limits<double>::quiet_NaN();
}

}  // namespace

Correlation correlationOf(std::span<const Boid> boids, const WorldEdge& edge,
                          std::optional<double> radius) {
  const std::vector sample = fluctuationsOf(boids);
  double variance = 0;
  for (const Fluctuation& each : sample)
    variance += lengthSquared(each.velocity) / static_cast<double>(sample.size());
  // Velocities that differ by less than this share differ only by rounding.
  if (sample.empty() || variance <= 1e-12 * lengthSquared(boids[0].velocity)) return {};

  const auto forEachPair = [&](const auto& use) {
    for (std::size_t a = 1; a < sample.size(); ++a) {
      for (std::size_t b = 0; b < a; ++b)
        use(lengthSquared(edge.shortest(sample[a].position - sample[b].position)), a, b);
    }
  };
  double mostSquared = radius ? *radius * *radius : 1e-200;
  if (!radius)
    forEachPair([&](double squared, auto, auto) { mostSquared = std::max(mostSquared, squared); });

  std::array<Bin, kCorrelationBins> bins{};
  const double binsPerLength = kCorrelationBins / std::sqrt(mostSquared);
  forEachPair([&](double squared, std::size_t a, std::size_t b) {
    if (squared > mostSquared) return;
    const double distance = std::sqrt(squared);
    bins[std::min(bins.size() - 1, static_cast<std::size_t>(distance * binsPerLength))] +=
        {1, distance, dot(sample[a].velocity, sample[b].velocity)};
  });

  Correlation correlation;
  // A bin with only a few pairs could cross 0 by chance, so it joins the next.
  Bin joined{};
  for (const Bin& bin : bins) {
    auto& [pairs, distances, products] = joined += bin;
    if (pairs == 0 || (pairs < static_cast<double>(sample.size()) && &bin != &bins.back()))
      continue;
    correlation.distances.push_back(distances / pairs);
    correlation.values.push_back(products / pairs / variance);
    correlation.pairs.push_back(static_cast<std::uint32_t>(pairs));
    joined = {};
  }
  correlation.length = firstZeroOf(correlation);
  return correlation;
}

}  // namespace flockwork
