#include "core/grid.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/exact_math.hpp"

namespace flockwork {

namespace {
constexpr std::uint32_t kBoidsPerTask = 512;
}  // namespace

Grid::Grid(std::uint32_t capacity)
    : order_(capacity),
      records_(capacity),
      ticks_{Buffer<std::uint16_t>(capacity + kOverread),
             Buffer<std::uint16_t>(capacity + kOverread),
             Buffer<std::uint16_t>(capacity + kOverread)} {}

void Grid::build(const Population& population, const Params& params, const Sight& sight,
                 double cellWidth, Executor& executor) {
  size_ = population.size();
  lattice_ = latticeFor(params, sight.reach, cellWidth);
  order_.sort(population, lattice_, executor);

  const double cosine = cosDegrees(sight.fieldOfView / 2);
  optics_ = {
      {lattice_[0].lengthPerFixed(), lattice_[1].lengthPerFixed(), lattice_[2].lengthPerFixed()},
      static_cast<float>(cosine * std::abs(cosine)),
      sight.fieldOfView >= 360};

  executor.parallelFor(size_, kBoidsPerTask, [&](Range slots) { record(population, slots); });
  for (auto& ticks : ticks_) std::fill_n(&ticks[size_], kOverread, 0);
}

void Grid::record(const Population& population, Range slots) {
  // These reads miss the cache. In a loop that does nothing else, many are under way at once.
  std::array<std::array<double, 6>, kBoidsPerTask> fetched;
  for (std::uint32_t slot = slots.begin; slot < slots.end; ++slot) {
    std::memcpy(&fetched[slot - slots.begin], &population.boids[order_.indices()[slot]],
                sizeof(fetched[0]));
  }

  // Copies stay in registers, where members would be read again after each store.
  const Lattice lattice = lattice_;
  const RecordBase handles = base();
  Record* const records = records_.data();
  const std::array ticks{ticks_[0].data(), ticks_[1].data(), ticks_[2].data()};
  for (std::uint32_t slot = slots.begin; slot < slots.end; ++slot) {
    const auto [x, y, z, u, v, w] = fetched[slot - slots.begin];
    const Vec3 position{x, y, z};
    const Vec3 velocity{u, v, w};
    Record& record = records[slot];
    for (int axis = 0; axis < 3; ++axis) {
      ticks[axis][slot] = static_cast<std::uint16_t>(lattice[axis].tick(position[axis]));
      record.fixed[axis] = lattice[axis].fixed(position[axis]);
      record.velocity[axis] = static_cast<float>(velocity[axis]);
    }
    record.handle = handles.handleOf(slot);
    record.speed = static_cast<float>(length(velocity));
  }
}

}  // namespace flockwork
