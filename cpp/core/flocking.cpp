#include "core/flocking.hpp"

#include "core/neighbors.hpp"
#include "core/rules.hpp"

namespace flockwork {

namespace {

using namespace simd;

constexpr std::uint32_t kBoidsPerTask = 256;

/// One rule's parameters, in the kernel's precision.
struct Tuning {
  Tuning(double weight, double radius, const Params& params)
      : gain(static_cast<float>(weight * params.gain())),
        radius(static_cast<float>(radius)),
        radiusSquared(static_cast<float>(radius * radius)) {}

  float gain, radius, radiusSquared;
};

struct Tunings {
  explicit Tunings(const Params& params)
      : separation(params.separation, params.separationRadius, params),
        alignment(params.alignment, params.alignmentRadius, params),
        cohesion(params.cohesion, params.cohesionRadius, params),
        view(params.view, params.viewRadius, params),
        maxSpeed(static_cast<float>(params.maxSpeed)) {}

  Tuning separation, alignment, cohesion, view;
  float maxSpeed;
};

/// What one boid has summed over its neighbours so far.
struct Sums {
  Floats separation = all(0), alignment = all(0), alignmentCounts = all(0), cohesion = all(0),
         view = all(0);
};

struct Forces {
  Floats separation, alignment, cohesion, view;
};

/// Shows each boid in `slots` its neighbours. `sums` has an element for each.
/// A short loop per rule measured faster than one loop for all, which runs out of registers.
void perceive(const Grid& grid, const Tunings& tunings, Range slots, Sums* sums) {
  const Tunings on = tunings;  // a copy cannot alias the sums
  forEachNeighborhood(grid, slots, [&](std::uint32_t slot, const Neighbors& neighbors) {
    Sums& own = sums[slot - slots.begin];
    if (on.separation.gain > 0)
      own.separation += rules::separationSum(neighbors, all(on.separation.radiusSquared));
    if (on.cohesion.gain > 0)
      own.cohesion += rules::cohesionSum(neighbors, all(on.cohesion.radiusSquared));
    if (on.alignment.gain > 0)
      own.alignment +=
          rules::alignmentSum(neighbors, all(on.alignment.radiusSquared), own.alignmentCounts);
    if (on.view.gain > 0) own.view += rules::viewSum(neighbors, all(on.view.radiusSquared));
  });
}

HWY_INLINE Forces weigh(const FlockingInput& input, const Tunings& tunings, std::uint32_t slot,
                        const Sums& sums) {
  const auto& [separation, alignment, cohesion, view, maxSpeed] = tunings;
  const rules::Self self{&input.params, &input.grid.records()[slot],
                         &input.population.ids[input.grid.order().indices()[slot]], input.step};
  return {
      rules::separation(sums.separation, separation.radius, self) * all(separation.gain),
      rules::alignment(sums.alignment, sums.alignmentCounts, maxSpeed, self) * all(alignment.gain),
      rules::cohesion(sums.cohesion, cohesion.radius) * all(cohesion.gain),
      view.gain > 0 ? rules::view(sums.view, view.radius, self) * all(view.gain) : all(0),
  };
}

}  // namespace

void steerByNeighbors(const FlockingInput& input, Executor& executor, Steering* steering) {
  const Tunings tunings(input.params);
  executor.parallelFor(input.grid.size(), kBoidsPerTask, [&](Range slots) {
    std::array<Sums, kBoidsPerTask> sums;
    perceive(input.grid, tunings, slots, sums.data());
    std::array<Floats, kBoidsPerTask> totals;
    for (std::uint32_t slot = slots.begin; slot < slots.end; ++slot) {
      const Forces forces = weigh(input, tunings, slot, sums[slot - slots.begin]);
      totals[slot - slots.begin] =
          (forces.separation + forces.alignment) + (forces.cohesion + forces.view);
    }
    // These writes miss the cache. In a loop that does nothing else, many are under way at once.
    const std::uint32_t* const indices = input.grid.order().indices();
    Steering* const out = steering;
    for (std::uint32_t slot = slots.begin; slot < slots.end; ++slot) {
      hn::StoreU(totals[slot - slots.begin], kFloats, out[indices[slot]].data());
    }
  });
}

FlockingForces flockingForcesAt(const FlockingInput& input, std::uint32_t slot) {
  const Tunings tunings(input.params);
  Sums sums;
  perceive(input.grid, tunings, {slot, slot + 1}, &sums);
  const Forces forces = weigh(input, tunings, slot, sums);
  return {toVec3(forces.separation), toVec3(forces.alignment), toVec3(forces.cohesion),
          toVec3(forces.view)};
}

}  // namespace flockwork
