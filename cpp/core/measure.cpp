#include "core/measure.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/neighbors.hpp"

namespace flockwork {

namespace {

/// One boid's neighbourhood, in brief.
struct Local {
  float neighbors, alignment, spacing;
};

struct MeasureLocally {
  struct State {
    Vec3 headings{};
    double count = 0;
    double nearestSquared = std::numeric_limits<double>::infinity();
  };

  [[nodiscard]] bool wants(std::uint32_t index) const { return index < locals.size(); }

  void see(State& seen, const Neighbors& neighbors) const {
    neighbors.forEachWithin(reach, [&](const Neighbor& other) {
      if (other.record->speed > 0)
        seen.headings += other.record->motion() * (1.0 / other.record->speed);
      seen.count += 1;
      seen.nearestSquared = std::min(seen.nearestSquared, other.distanceSquared);
    });
  }

  static Local finish(const State& seen, const Record& self, std::uint32_t /*index*/) {
    if (seen.count == 0) return {};
    return {static_cast<float>(seen.count),
            static_cast<float>(dot(unit(self.motion()), seen.headings) / seen.count),
            static_cast<float>(std::sqrt(seen.nearestSquared))};
  }

  void store(std::uint32_t index, Local local) const { locals[index] = local; }

  double reach;
  std::span<Local> locals;
};

}  // namespace

NeighborhoodSums sumNeighborhoods(const Params& params, const Population& population,
                                  NeighborSearch& search) {
  NeighborhoodSums sums{};
  if (params.reach() == 0) return sums;
  // Added up in order afterwards, so that the thread count cannot change the rounding.
  std::vector<Local> locals(population.owned);
  search.run(population, params, params.sight(), MeasureLocally{params.reach(), locals});
  for (const Local& local : locals) {
    sums.accompanied += local.neighbors > 0 ? 1 : 0;
    sums.neighbors += local.neighbors;
    sums.alignment += local.alignment;
    sums.spacing += local.spacing;
  }
  return sums;
}

Metrics measure(const Population& population, NeighborhoodSums near, const AddUp& addUp) {
  const std::span boids = population.boids.first(population.owned);
  const auto total = [&](auto&... sums) {
    std::array values{sums...};
    addUp(values);
    auto value = values.begin();
    ((sums = *value++), ...);
  };

  double count = population.owned;
  Vec3 centroid{};
  for (const Boid& boid : boids) centroid += boid.position;
  total(count, centroid.x, centroid.y, centroid.z);
  if (count == 0) return {};
  centroid = centroid * (1 / count);

  Vec3 headings{};
  Vec3 spin{};
  double speed = 0;
  double collisions = 0;
  for (const Boid& boid : boids) {
    const Vec3 heading = unit(boid.velocity);
    headings += heading;
    spin += cross(unit(boid.position - centroid), heading);
    speed += length(boid.velocity);
  }
  for (const std::uint32_t own : population.collisions.first(boids.size())) collisions += own;
  total(headings.x, headings.y, headings.z, spin.x, spin.y, spin.z, speed, collisions,
        near.accompanied, near.neighbors, near.alignment, near.spacing);

  const double accompanied = std::max(1.0, near.accompanied);
  return {.polarization = std::min(1.0, length(headings) / count),
          .milling = std::min(1.0, length(spin) / count),
          .localAlignment = near.alignment / accompanied,
          .neighbors = near.neighbors / count,
          .spacing = near.spacing / accompanied,
          .speed = speed / count,
          .collisions = collisions};
}

Metrics measure(Flock& flock) {
  const Population& population = flock.population();
  return measure(population, sumNeighborhoods(flock.params(), population, flock.stepper().search()),
                 [](std::span<double> /*whole*/) {});
}

Inspection inspect(Flock& flock, std::uint32_t id) {
  const Moment moment = flock.moment();
  const Population& population = flock.population();
  Inspection inspection{};
  inspection.flocking =
      inspectFlocking(moment, population, flock.stepper().search(), id, inspection.neighbors);
  std::ranges::sort(inspection.neighbors);
  inspection.own = ownForcesOn(moment, population.boids[id], id);
  if (!avoidsObstacles(moment)) return inspection;

  std::vector<Steering> warnings(population.size());
  flock.stepper().avoid(moment, population, warnings.data());
  const Threat* const threats = flock.stepper().threats();
  inspection.avoidance = swerveForce(threats[id], moment.params);
  inspection.warning = toVec3(warnings[id]);
  inspection.rays = sightlinesOf(moment, population.boids[id], id);
  for (std::uint32_t other = 0; other < population.size(); ++other) {
    if (other == id || threats[other].imminence <= 0) continue;
    const Vec3 offset = population.boids[other].position - population.boids[id].position;
    if (length(moment.world.edge().shortest(offset)) < moment.params.alarmRadius)
      inspection.warners.push_back(other);
  }
  return inspection;
}

}  // namespace flockwork
