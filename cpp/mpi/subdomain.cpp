#include "mpi/subdomain.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "core/step/placement.hpp"
#include "core/usable.hpp"

namespace flockwork {

namespace {

constexpr std::uint64_t kStepsBetweenBalances = 20;
/// Space is divided anew once a rank has this many times its share.
constexpr double kMaxLoad = 1.04;
constexpr std::uint64_t kMaxPiece = 32'768;

Subdomain::Fill startingBoids(const Params& given, Executor& executor) {
  return [params = inForce(given, 0), &executor](Range ids, Population& population) {
    population.owned = ids.end - ids.begin;
    const World world(params);
    const SpeciesTable table(params);
    const StepContext start{params, world, {}, 0, table.empty() ? nullptr : &table};
    const Census quotas = quotasOf(params.species, params.count);
    executor.parallelFor(ids.end - ids.begin, 4096, [&](Range range) {
      for (std::uint32_t at = range.begin; at < range.end; ++at) {
        const std::uint32_t id = ids.begin + at;
        const std::uint8_t species = speciesAt(quotas, id);
        population.put(at, id, asOneOf(species, start, startingBoid(start, id)), species);
      }
    });
  };
}

/// Their order by id, which is cheaper to sort than they are.
std::vector<std::uint64_t> orderById(std::span<const BoidRow> rows) {
  std::vector<std::uint64_t> order(rows.size());
  for (std::size_t at = 0; at < order.size(); ++at)
    order[at] = std::uint64_t{rows[at].id} << 32 | at;
  if (!std::ranges::is_sorted(order)) std::ranges::sort(order);
  for (std::uint64_t& entry : order) entry &= 0xffff'ffff;
  return order;
}

}  // namespace

Subdomain::Fill rowsOf(const Population& whole) {
  return [&whole](Range rows, Population& population) {
    for (population.owned = 0; population.owned < rows.size(); ++population.owned)
      population.put(population.owned, whole.row(rows.begin + population.owned));
  };
}

Subdomain::Subdomain(const Params& params, const Machine& machine)
    : Subdomain(params, machine, {.nextId = params.count},
                startingBoids(params, machine.executor)) {}

Subdomain::Subdomain(const Params& params, const Machine& machine, const FlockState& state,
                     const Fill& fill)
    : Simulation(params, state.step, machine.executor, machine.vectors),
      ranks_(&machine.ranks),
      timers_(&machine.timers),
      halo_(context()) {
  nextId_ = state.nextId;
  forces_ = state.forces;
  predators_.restore(state.predators);
  predators_.set(params_, world_, step_);
  const Range rows = evenPiece(params_.count, ranks_->size(), ranks_->rank());
  ranks_->together([&] {
    growFor(rows.size());
    fill(rows, population_);
    requireInOrder(population_, params_.species.size());
    for (Boid& boid : population_.ownedBoids()) world_.admit(boid);
  });
  requireAscendingIds();
  takeCensus();
  if (ranks_->size() > 1) balance();
}

// From one rank's rows to the next, and on to the id that is to come.
void Subdomain::requireAscendingIds() {
  std::vector<std::uint32_t> ends;
  if (population_.owned > 0) ends.push_back(population_.id[0]);
  if (population_.owned > 1) ends.push_back(population_.id[population_.owned - 1]);
  ends = ranks_->gatherLists<std::uint32_t>(ends);
  ends.push_back(nextId_);
  if (std::ranges::adjacent_find(ends, std::greater_equal()) != ends.end())
    throw SharedError("the ids of the boids must ascend, but do not");
}

bool Subdomain::haveAllFinished(bool hasFinished) {
  enter(Phase::balance);
  return !ranks_->any(!hasFinished);
}

void Subdomain::agreeOnHunters(std::vector<BoidRow>& hunters) {
  if (partition_) hunters = ranks_->gatherLists<BoidRow>(hunters);
}

void Subdomain::agreeOnPrey(std::span<Prey> nearest) {
  if (!partition_) return;
  for (std::size_t at = 0; const Prey& each : ranks_->gatherLists<Prey>(nearest))
    keepNearer(nearest[at++ % nearest.size()], each);
}

void Subdomain::followEdge() {
  halo_ = Halo(context());
  if (partition_) balance();
}

void Subdomain::forEachPiece(const std::function<void(const Piece&)>& use) const {
  Ranks& ranks = *ranks_;
  const std::uint64_t size = std::min<std::uint64_t>(kMaxPiece, nextId_ / ranks.size() + 1);
  const auto idAt = [this](std::uint64_t place) {
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(place, nextId_));
  };
  Population boids(size);
  std::uint32_t index = 0;
  std::uint32_t rowsBefore = 0;
  for (std::uint64_t first = 0; first < nextId_; first += size * ranks.size()) {
    SendBuffer outgoing{{}, std::vector<int>(ranks.size())};
    for (; index < population_.owned && population_.id[index] < first + size * ranks.size();
         ++index) {
      population_.get(index, outgoing.rows.emplace_back());
      ++outgoing.counts[(population_.id[index] - first) / size];
    }
    const std::vector received = ranks.exchange(std::move(outgoing));
    const Range ids{idAt(first + size * ranks.rank()), idAt(first + size * (ranks.rank() + 1))};
    if (hasGaps()) {
      for (boids.owned = 0; const std::uint64_t at : orderById(received))
        boids.put(boids.owned++, received[at]);
    } else {
      for (const BoidRow& row : received) boids.put(row.id - ids.begin, row);
      boids.owned = received.size();
    }
    const std::vector counts = ranks.gather(boids.owned);
    use({boids, ids, std::accumulate(counts.begin(), counts.begin() + ranks.rank(), rowsBefore)});
    rowsBefore = std::accumulate(counts.begin(), counts.end(), rowsBefore);
  }
}

void Subdomain::balanceIfDue() {
  if (step_ % kStepsBetweenBalances != 0) return;
  enter(Phase::balance);
  // Counted by where boids are, since strays have yet to migrate.
  std::vector<double> loads(ranks_->size());
  for (const Boid& boid : population_.ownedBoids()) ++loads[partition_->ownerOf(boid.position)];
  ranks_->sum(loads);
  if (std::ranges::max(loads) > kMaxLoad * params_.count / ranks_->size() + 1) balance();
}

void Subdomain::balance() {
  partition_ = std::make_unique<Partition>(*ranks_, params_, population_.ownedBoids());
  migrate();
}

void Subdomain::migrate() {
  Ranks& ranks = *ranks_;
  const auto ownerOf = [&](std::uint32_t index) {
    return partition_->ownerOf(population_.boid[index].position);
  };
  SendBuffer outgoing{{}, std::vector<int>(ranks.size())};
  for (std::uint32_t index = 0; index < population_.owned; ++index)
    ++outgoing.counts[ownerOf(index)];
  outgoing.counts[ranks.rank()] = 0;
  std::vector<int> next = startsOf(outgoing.counts);
  outgoing.rows.resize(next.back());

  std::uint32_t kept = 0;
  for (std::uint32_t index = 0; index < population_.owned; ++index) {
    const int owner = ownerOf(index);
    if (owner == ranks.rank()) {
      population_.put(kept++, population_.row(index));
    } else {
      outgoing.rows[next[owner]++] = population_.row(index);
    }
  }
  population_.owned = kept;
  population_.ghosts = 0;

  // Merges them in by id, from the back, in place.
  const std::vector arrivals = ranks.exchange(std::move(outgoing));
  const std::vector order = orderById(arrivals);
  growFor(kept + arrivals.size());
  std::uint32_t to = population_.owned += arrivals.size();
  for (std::size_t left = order.size(); left > 0; --left) {
    const BoidRow& arrival = arrivals[order[left - 1]];
    while (kept > 0 && population_.id[kept - 1] > arrival.id)
      population_.put(--to, population_.row(--kept));
    population_.put(--to, arrival);
  }
}

void Subdomain::exchangeGhosts(bool toMeasure) {
  if (!partition_ || (stepOfGhosts_ == step_ && (ghostsServeMeasuring_ || !toMeasure))) return;
  stepOfGhosts_ = step_;
  ghostsServeMeasuring_ = toMeasure;
  balanceIfDue();
  Ranks& ranks = *ranks_;
  enter(Phase::halo);
  halo_.plan(context(), toMeasure);
  std::array stray{halo_.survey(population_, partition_->boxOf(ranks.rank()))};
  ranks.max(stray);
  if (stray[0] > halo_.slack()) {
    enter(Phase::migrate);
    migrate();
    enter(Phase::halo);
    halo_.survey(population_, partition_->boxOf(ranks.rank()));
    stray[0] = 0;
  }
  const std::vector ghosts =
      ranks.exchange(halo_.ghostsFor(*partition_, ranks, population_, stray[0]));
  growFor(population_.owned + ghosts.size());
  population_.ghosts = 0;
  for (const std::uint64_t at : orderById(ghosts))
    population_.put(population_.owned + population_.ghosts++, ghosts[at]);
}

void Subdomain::growFor(std::size_t count) {
  if (kernel_ && count <= population_.capacity) return;
  // Spare capacity costs no physical memory until it is used.
  reallocate(static_cast<std::uint32_t>(std::min<std::size_t>(params_.count, count + count / 2)));
}

}  // namespace flockwork
