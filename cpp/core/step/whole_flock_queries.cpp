// What can be asked of a whole flock. None of it changes a boid.
#include <algorithm>
#include <string>
#include <utility>

#include "core/step/correlation.hpp"
#include "core/step/whole_flock.hpp"
#include "core/usable.hpp"
#include "flockwork/error.hpp"

namespace flockwork {

namespace {

void requireRadius(std::optional<double> radius) {
  if (radius && !(*radius >= kMinLength && *radius <= kMaxLength))
    throw FlockError("radius must be a number from 0.01 to 10000");
}

}  // namespace

Inspection WholeFlock::inspect(std::uint32_t id) {
  requireFullEngine();
  const std::optional<std::uint32_t> index = population_.find(id);
  if (!index) {
    throw FlockError((hasGaps()
                          ? "id must be that of a boid in the flock"
                          : "id must be below the count of " + std::to_string(population_.owned)) +
                     ", but is " + std::to_string(id));
  }
  const StepContext now = context();
  Inspection inspection = survey().inspect(now, population_, *index);
  for (auto& [rule, acceleration] : inspection.forces) {
    if (!followsRules(params_) && rule != "attraction" && rule != "flee") acceleration = {};
  }

  std::vector<Catch> catches;
  const auto forceFrom = [&](const auto& steer) {
    std::vector<Steering> steering(population_.owned);
    steer(steering.data());
    return forceOf(steering[*index]);
  };
  if (now.species != nullptr) {
    Hunt hunt;
    hunt.findHunters(now, population_);
    std::ranges::find(inspection.forces, "flee", &Force::rule)->acceleration +=
        forceFrom([&](Steering* all) { hunt.fleeAndSearch(now, population_, all, *executor_); });
    inspection.forces.push_back(
        {"chase", forceFrom([&](Steering* all) { hunt.chase(now, population_, all, catches); })});
  }
  if (!params_.influences.empty()) {
    inspection.forces.push_back({"influences", forceFrom([&](Steering* all) {
                                   Influences().apply(now, population_, all, catches, *executor_);
                                 })});
  }
  if (!forces_.empty()) {
    inspection.forces.push_back({"user", forceFrom([&](Steering* all) {
                                   applyForces(forces_, now, population_, all, *executor_);
                                 })});
  }
  return inspection;
}

NeighborLists WholeFlock::neighbors() { return survey().neighbors(context(), population_); }

Groups WholeFlock::groups(std::optional<double> radius) {
  requireFullEngine();
  requireRadius(radius);
  const std::uint32_t count = population_.owned;
  DisjointSets sets(count);
  if (const double within = radius.value_or(reach()); within > 0)
    survey().observer->joinNeighbors(params_, population_, within, sets);

  std::vector<std::uint32_t> byRoot(count);
  for (std::uint32_t row = 0; row < count; ++row) ++byRoot[sets.rootOf(row)];
  // By size, and then by the first row.
  std::vector<std::uint64_t> order;
  for (std::uint32_t root = 0; root < count; ++root) {
    if (byRoot[root] > 0) order.push_back(std::uint64_t{count - byRoot[root]} << 32 | root);
  }
  std::ranges::sort(order);
  Groups groups;
  for (const std::uint64_t entry : order)
    groups.sizes.push_back(std::exchange(byRoot[entry & 0xffff'ffff], groups.sizes.size()));
  for (std::uint32_t row = 0; row < count; ++row) groups.labels.push_back(byRoot[sets.rootOf(row)]);
  return groups;
}

Correlation WholeFlock::correlation(std::optional<double> radius) const {
  requireFullEngine();
  requireRadius(radius);
  return correlationOf(boids(), world_.edge(), radius);
}

std::vector<std::uint32_t> WholeFlock::near(Vec3 position, double radius) const {
  requireFullEngine();
  requireUsable("position", position);
  if (!(radius >= 0)) throw FlockError("radius must be a number, 0 or more");
  const WorldEdge& edge = world_.edge();
  std::vector<std::pair<double, std::uint32_t>> found;
  for (std::uint32_t index = 0; index < population_.owned; ++index) {
    const Vec3 offset = population_.boid[index].position - edge.flattened(position);
    const double squared = lengthSquared(edge.shortest(offset));
    if (squared <= radius * radius) found.emplace_back(squared, population_.id[index]);
  }
  std::ranges::sort(found);
  std::vector<std::uint32_t> ids(found.size());
  std::ranges::transform(found, ids.begin(), [](const auto& each) { return each.second; });
  return ids;
}

}  // namespace flockwork
