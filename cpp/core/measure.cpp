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

  static bool wants(std::uint32_t /*index*/) { return true; }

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
  Local* locals;
};

void addLocalMeasures(Flock& flock, Metrics& metrics) {
  const Params& params = flock.params();
  if (params.reach() == 0) return;
  // Added up in order afterwards, so that the thread count cannot change the rounding.
  std::vector<Local> locals(params.count);
  flock.stepper().search().run(flock.population(), params, params.sight(),
                               MeasureLocally{params.reach(), locals.data()});
  double accompanied = 0;
  for (const Local& local : locals) {
    accompanied += local.neighbors > 0 ? 1 : 0;
    metrics.neighbors += local.neighbors;
    metrics.localAlignment += local.alignment;
    metrics.spacing += local.spacing;
  }
  metrics.neighbors /= params.count;
  metrics.localAlignment /= std::max(1.0, accompanied);
  metrics.spacing /= std::max(1.0, accompanied);
}

}  // namespace

Metrics measure(Flock& flock) {
  const FlockState state = flock.state();
  Metrics metrics{};
  if (state.boids.empty()) return metrics;
  const auto count = static_cast<double>(state.boids.size());

  Vec3 centroid{};
  for (const Boid& boid : state.boids) centroid += boid.position;
  centroid = centroid * (1 / count);

  Vec3 headings{};
  Vec3 spin{};
  for (const Boid& boid : state.boids) {
    const Vec3 heading = unit(boid.velocity);
    headings += heading;
    spin += cross(unit(boid.position - centroid), heading);
    metrics.speed += length(boid.velocity);
  }
  metrics.polarization = std::min(1.0, length(headings) / count);
  metrics.milling = std::min(1.0, length(spin) / count);
  metrics.speed /= count;
  for (const std::uint32_t collisions : state.collisions) metrics.collisions += collisions;

  addLocalMeasures(flock, metrics);
  return metrics;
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
  const Threat* const threats = flock.stepper().lookOut(moment, population, warnings.data());
  inspection.avoidance = swerveForce(threats[id], moment.params);
  inspection.warning = toVec3(warnings[id]);
  inspection.rays = looksOf(moment, population.boids[id], id);
  for (std::uint32_t other = 0; other < population.size(); ++other) {
    if (other == id || threats[other].imminence <= 0) continue;
    const Vec3 offset = population.boids[other].position - population.boids[id].position;
    if (length(moment.world.edge().shortest(offset)) < moment.params.alarmRadius)
      inspection.warners.push_back(other);
  }
  return inspection;
}

}  // namespace flockwork
