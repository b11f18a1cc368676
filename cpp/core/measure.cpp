#include "core/measure.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "core/neighbors.hpp"

namespace flockwork {

namespace {

constexpr std::uint32_t kBoidsPerTask = 256;

/// Sums over the boids that have a neighbour.
struct LocalSums {
  double boids = 0, neighbors = 0, alignment = 0, spacing = 0;
};

Vec3 headingOf(const Record& record) {
  if (record.speed == 0) return {};
  return Vec3{record.velocity[0], record.velocity[1], record.velocity[2]} * (1.0 / record.speed);
}

LocalSums sumLocally(const FlockingInput& input, Range slots) {
  struct Seen {
    Vec3 headings{};
    double count = 0;
    double nearestSquared = std::numeric_limits<double>::infinity();
  };
  std::array<Seen, kBoidsPerTask> seen;
  const Record* const records = input.grid.records();
  const double reach = input.params.reach();
  forEachNeighborhood(input.grid, slots, [&](std::uint32_t slot, const Neighbors& neighbors) {
    Seen& own = seen[slot - slots.begin];
    neighbors.forEachWithin(reach, [&](const Neighbor& other) {
      own.headings += headingOf(*other.record);
      own.count += 1;
      own.nearestSquared = std::min(own.nearestSquared, other.distanceSquared);
    });
  });

  LocalSums sums;
  for (std::uint32_t slot = slots.begin; slot < slots.end; ++slot) {
    const Seen& own = seen[slot - slots.begin];
    if (own.count == 0) continue;
    sums.boids += 1;
    sums.neighbors += own.count;
    sums.alignment += dot(headingOf(records[slot]), own.headings) / own.count;
    sums.spacing += std::sqrt(own.nearestSquared);
  }
  return sums;
}

LocalSums sumLocally(Flock& flock) {
  const FlockingInput input = flock.survey();
  // Added up in task order afterwards, so that the thread count cannot change the rounding.
  std::vector<LocalSums> parts(input.grid.size() / kBoidsPerTask + 1);
  flock.executor().parallelFor(input.grid.size(), kBoidsPerTask, [&](Range slots) {
    parts[slots.begin / kBoidsPerTask] = sumLocally(input, slots);
  });
  LocalSums total;
  for (const LocalSums& part : parts) {
    total.boids += part.boids;
    total.neighbors += part.neighbors;
    total.alignment += part.alignment;
    total.spacing += part.spacing;
  }
  return total;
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

  const LocalSums local = sumLocally(flock);
  metrics.neighbors = local.neighbors / count;
  metrics.localAlignment = local.alignment / std::max(1.0, local.boids);
  metrics.spacing = local.spacing / std::max(1.0, local.boids);
  return metrics;
}

Inspection inspect(Flock& flock, std::uint32_t id) {
  const FlockingInput input = flock.survey();
  const CellSort& order = input.grid.order();
  std::uint32_t slot = 0;
  while (order.indices()[slot] != id) ++slot;

  Inspection inspection{{},
                        flockingForcesAt(input, slot),
                        Motion(input.params, input.step).forcesOn(input.population.boids[id], id)};
  forEachNeighborhood(input.grid, {slot, slot + 1}, [&](std::uint32_t, const Neighbors& neighbors) {
    neighbors.forEachWithin(input.params.reach(), [&](const Neighbor& other) {
      inspection.neighbors.push_back(order.indices()[other.record->slot]);
    });
  });
  std::ranges::sort(inspection.neighbors);
  return inspection;
}

}  // namespace flockwork
