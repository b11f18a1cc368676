#include "mpi/halo.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "core/step/rays.hpp"
#include "core/step/senses.hpp"

namespace flockwork {

namespace {

/// Covers rounding, as a share of a cell.
constexpr double kMargin = 0.02;
constexpr double kEverywhere = 4 * kMaxLength;

Vec3 centreOf(const Box& box) { return (box.low + box.high) * 0.5; }

Box widened(const Box& box, const Vec3& by) { return {box.low - by, box.high + by}; }

}  // namespace

Halo::Halo(const StepContext& context)
    : edge_(&context.world.edge()),
      dimensions_(static_cast<int>(context.params.dimensions)),
      halfWorld_(edge_->limit()) {}

void Halo::plan(const StepContext& context, bool toMeasure) {
  searches_.clear();
  double common = kMinLength;
  const auto add = [&](double reach, SpeciesSet seen) {
    if (reach == 0) return;
    searches_.push_back({latticeFor(context.params, reach, reach), seen});
    if (seen == kAllSpecies) common = std::max(common, reach);
  };
  if (context.species == nullptr || !followsRules(context.params)) {
    add(widestReachOf(context), kAllSpecies);
  } else {
    for (const SearchPass& pass : context.species->passes())
      add(pass.sight.reach, pass.seen | pass.steered);
  }
  species_ = std::max<std::size_t>(1, context.params.species.size());
  for (std::size_t species = 0; species < species_; ++species) {
    const StepContext own = context.of(static_cast<std::uint8_t>(species));
    if (avoidsObstacles(own) && own.params.alarmRadius > 0)
      add(std::max(own.params.alarmRadius, kMinLength),
          own.own != nullptr ? own.own->mates : kAllSpecies);
  }
  slack_ = 0.3 * common;
  if (!toMeasure || context.species == nullptr) return;
  // A far-sighted species steers only by its mates, but counts everyone as a neighbour.
  for (const SpeciesRules& rules : context.species->all()) add(reachOf(rules.params), kAllSpecies);
}

inline double Halo::outside(const Box& box, const Vec3& point) const {
  const auto beyond = [](double offset, double side) { return std::abs(offset) - side / 2; };
  const Vec3 by = perAxis(beyond, edge_->shortest(point - centreOf(box)), box.high - box.low);
  return std::max(std::max(by.x, by.y), by.z);
}

Box Halo::seenFrom(const Box& box, double stray, std::size_t species) const {
  Box seen = box;
  for (const auto& [lattice, seenSpecies] : searches_) {
    for (int axis = 0; axis < dimensions_ && includes(seenSpecies, species); ++axis) {
      const double width = lattice[axis].cellWidth();
      const double margin = kMargin * width;
      const bool isOneCell = std::isinf(width);
      const double low =
          isOneCell ? -kEverywhere
                    : lattice[axis].cellStart(box.low[axis] - stray - margin) - width - margin;
      const double high =
          isOneCell ? kEverywhere
                    : lattice[axis].cellStart(box.high[axis] + stray + margin) + 2 * width + margin;
      seen.low[axis] = std::min(seen.low[axis], low);
      seen.high[axis] = std::max(seen.high[axis], high);
    }
  }
  return seen;
}

Box Halo::unseenPartOf(const Box& box, std::size_t species) const {
  Box inner = box;
  for (int axis = 0; axis < 3; ++axis) {
    const Box beyondLow = seenFrom({box.low, box.low}, slack_, species);
    const Box beyondHigh = seenFrom({box.high, box.high}, slack_, species);
    const bool endsLow = box.low[axis] == -halfWorld_[axis];
    const bool endsHigh = box.high[axis] == halfWorld_[axis];
    const bool isWhole = axis >= dimensions_ || (endsLow && endsHigh);
    inner.low[axis] = isWhole || (endsLow && !edge_->wraps()) ? -kEverywhere : beyondLow.high[axis];
    inner.high[axis] =
        isWhole || (endsHigh && !edge_->wraps()) ? kEverywhere : beyondHigh.low[axis];
  }
  return inner;
}

double Halo::survey(const Population& population, const Box& box) {
  BoxBySpecies inners{};
  for (std::size_t species = 0; species < species_; ++species)
    inners[species] = unseenPartOf(box, species);
  outer_.resize(population.owned + 1);
  std::size_t count = 0;
  std::uint32_t* const outer = outer_.data();
  forEachRun(population, {0, population.owned}, [&](std::uint8_t species, Range run) {
    const Box inner = inners[species];
    std::size_t listed = count;
    for (std::uint32_t index = run.begin; index < run.end; ++index) {
      const Vec3& position = population.boid[index].position;
      const auto depth = [&](int axis) {
        return std::min(position[axis] - inner.low[axis], inner.high[axis] - position[axis]);
      };
      outer[listed] = index;
      listed += std::min(std::min(depth(0), depth(1)), depth(2)) <= 0 ? 1 : 0;
    }
    count = listed;
  });
  outer_.resize(count);

  double stray = 0;
  for (const std::uint32_t index : outer_)
    stray = std::max(stray, outside(box, population.boid[index].position));
  return stray;
}

SendBuffer Halo::ghostsFor(const Partition& partition, const Ranks& ranks,
                           const Population& population, double stray) const {
  SendBuffer outgoing{{}, std::vector<int>(ranks.size())};
  outgoing.rows.reserve(outer_.size());
  std::vector<std::uint32_t> ghosts(outer_.size());
  const Box& own = partition.boxOf(ranks.rank());
  const Vec3 ownReach = (own.high - own.low) * 0.5 + Vec3{slack_, slack_, slack_};
  for (int rank = 0; rank < ranks.size() && !searches_.empty(); ++rank) {
    BoxBySpecies seen{};
    bool isInSight = false;
    for (std::size_t species = 0; species < species_; ++species) {
      seen[species] = seenFrom(partition.boxOf(rank), stray, species);
      isInSight = isInSight || outside(widened(seen[species], ownReach), centreOf(own)) <= 0;
    }
    if (rank == ranks.rank() || !isInSight) continue;
    // Listed without a branch, which would often be mispredicted.
    std::size_t count = 0;
    for (const std::uint32_t index : outer_) {
      ghosts[count] = index;
      count +=
          outside(seen[population.species[index]], population.boid[index].position) <= 0 ? 1 : 0;
    }
    // Filled in place: a copy of one that was just put together stalls the processor.
    for (const std::uint32_t index : std::span(ghosts).first(count))
      population.get(index, outgoing.rows.emplace_back());
    outgoing.counts[rank] = static_cast<int>(count);
  }
  return outgoing;
}

}  // namespace flockwork
