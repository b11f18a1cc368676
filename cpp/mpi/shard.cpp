#include "mpi/shard.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/placement.hpp"

namespace flockwork {

namespace {

constexpr std::uint64_t kStepsBetweenBalances = 20;
/// Space is divided anew once a rank has this many times its share.
constexpr double kMaxLoad = 1.04;
constexpr std::uint64_t kMaxPiece = 32'768;

Shard::Fill startingBoids(const Params& params, Executor& executor) {
  return [&params, &executor](Population& population, Range ids) {
    const World world(params);
    executor.parallelFor(ids.end - ids.begin, 4096, [&](Range range) {
      for (std::uint32_t at = range.begin; at < range.end; ++at)
        population.put(at, ids.begin + at, startingBoid({params, world, {}, 0}, ids.begin + at));
    });
  };
}

/// Their order by id, which is cheaper to sort than they are.
std::vector<std::uint64_t> orderById(std::span<const Traveller> travellers) {
  std::vector<std::uint64_t> order(travellers.size());
  for (std::size_t at = 0; at < order.size(); ++at)
    order[at] = std::uint64_t{travellers[at].id} << 32 | at;
  if (!std::ranges::is_sorted(order)) std::ranges::sort(order);
  for (std::uint64_t& entry : order) entry &= 0xffff'ffff;
  return order;
}

}  // namespace

Shard::Shard(const Params& params, const Machine& machine)
    : Shard(params, machine, 0, {}, startingBoids(params, machine.executor)) {}

Shard::Shard(const Params& params, const Machine& machine, std::uint64_t step,
             std::span<const Boid> predators, const Fill& fill)
    : params_(params), machine_(machine), world_(params), step_(step), halo_(moment()) {
  Ranks& ranks = machine_.ranks;
  predators_.restore(predators);
  predators_.set(params_, world_, step_);
  const Range ids = evenPiece(params_.count, ranks.size(), ranks.rank());
  ranks.together([&] {
    makeRoomFor(ids.end - ids.begin);
    fill(population_, ids);
    population_.owned = ids.end - ids.begin;
    for (Boid& boid : population_.boids.first(population_.owned)) world_.admit(boid);
  });
  if (ranks.size() > 1) balance();
}

void Shard::step() {
  Timers& timers = machine_.timers;
  balanceIfDue();
  refreshGhosts();
  const Moment now = moment();
  timers.enter(Phase::predators);
  if (params_.predators > 0) {
    Quarries nearest;
    const Quarries own = predators_.nearestPrey(population_, world_.edge(), machine_.executor);
    for (const Quarries& each : machine_.ranks.gather(own)) keepNearer(nearest, each);
    predators_.aim(now, nearest);
  }
  timers.enter(Phase::neighbors);
  kernel_->steer(now, population_);
  timers.enter(Phase::obstacles);
  kernel_->avoid(now, population_);
  timers.enter(Phase::move);
  kernel_->travel(now, population_);
  timers.enter(Phase::predators);
  predators_.advance(now);
  ++step_;
  ghostsAreFresh_ = false;
}

Metrics Shard::measure() {
  refreshGhosts();
  machine_.timers.enter(Phase::output);
  return flockwork::measure(population_, kernel_->sumNeighborhoods(params_, population_),
                            [this](std::span<double> sums) { machine_.ranks.sum(sums); });
}

void Shard::forEachPiece(
    const std::function<void(std::uint32_t, std::span<const Traveller>)>& use) {
  Ranks& ranks = machine_.ranks;
  const std::uint64_t piece = std::min<std::uint64_t>(kMaxPiece, params_.count / ranks.size() + 1);
  std::uint32_t index = 0;
  for (std::uint64_t first = 0; first < params_.count; first += piece * ranks.size()) {
    Post post{{}, std::vector<int>(ranks.size())};
    for (; index < population_.owned && population_.ids[index] < first + piece * ranks.size();
         ++index) {
      post.travellers.push_back(travellerAt(population_, index));
      ++post.counts[(population_.ids[index] - first) / piece];
    }
    const std::vector received = ranks.exchange(std::move(post));
    const std::uint64_t own = std::min<std::uint64_t>(first + piece * ranks.rank(), params_.count);
    std::vector<Traveller> ordered(received.size());
    for (const Traveller& traveller : received) ordered[traveller.id - own] = traveller;
    use(static_cast<std::uint32_t>(own), ordered);
  }
}

void Shard::balanceIfDue() {
  if (!partition_ || step_ % kStepsBetweenBalances != 0) return;
  machine_.timers.enter(Phase::balance);
  // Counted by where boids are, since strays have yet to migrate.
  std::vector<double> loads(machine_.ranks.size());
  for (const Boid& boid : population_.boids.first(population_.owned))
    ++loads[partition_->ownerOf(boid.position)];
  machine_.ranks.sum(loads);
  if (std::ranges::max(loads) > kMaxLoad * params_.count / machine_.ranks.size() + 1) balance();
}

void Shard::balance() {
  partition_ = std::make_unique<Partition>(machine_.ranks, params_,
                                           population_.boids.first(population_.owned));
  migrate();
}

void Shard::migrate() {
  Ranks& ranks = machine_.ranks;
  const auto ownerOf = [&](std::uint32_t index) {
    return partition_->ownerOf(population_.boids[index].position);
  };
  Post post{{}, std::vector<int>(ranks.size())};
  for (std::uint32_t index = 0; index < population_.owned; ++index) ++post.counts[ownerOf(index)];
  post.counts[ranks.rank()] = 0;
  std::vector<int> next = startsOf(post.counts);
  post.travellers.resize(next.back());

  std::uint32_t kept = 0;
  for (std::uint32_t index = 0; index < population_.owned; ++index) {
    const int owner = ownerOf(index);
    if (owner == ranks.rank()) {
      put(kept++, travellerAt(population_, index));
    } else {
      post.travellers[next[owner]++] = travellerAt(population_, index);
    }
  }
  population_.owned = kept;
  population_.ghosts = 0;
  ghostsAreFresh_ = false;

  // Merges them in by id, from the back, in place.
  const std::vector arrivals = ranks.exchange(std::move(post));
  const std::vector order = orderById(arrivals);
  makeRoomFor(kept + arrivals.size());
  std::uint32_t to = population_.owned += arrivals.size();
  for (std::size_t left = order.size(); left > 0; --left) {
    const Traveller& arrival = arrivals[order[left - 1]];
    while (kept > 0 && population_.ids[kept - 1] > arrival.id)
      put(--to, travellerAt(population_, --kept));
    put(--to, arrival);
  }
}

void Shard::refreshGhosts() {
  if (!partition_ || ghostsAreFresh_) return;
  Ranks& ranks = machine_.ranks;
  machine_.timers.enter(Phase::halo);
  std::array stray{halo_.survey(population_, partition_->boxOf(ranks.rank()))};
  ranks.max(stray);
  if (stray[0] > halo_.slack()) {
    machine_.timers.enter(Phase::migrate);
    migrate();
    machine_.timers.enter(Phase::halo);
    halo_.survey(population_, partition_->boxOf(ranks.rank()));
    stray[0] = 0;
  }
  const std::vector ghosts =
      ranks.exchange(halo_.ghostsFor(*partition_, ranks, population_, stray[0]));
  makeRoomFor(population_.owned + ghosts.size());
  population_.ghosts = 0;
  for (const std::uint64_t at : orderById(ghosts))
    put(population_.owned + population_.ghosts++, ghosts[at]);
  ghostsAreFresh_ = true;
}

void Shard::makeRoomFor(std::size_t count) {
  if (kernel_ && count <= population_.capacity) return;
  // Spare room costs no physical memory until it is used.
  const auto capacity =
      static_cast<std::uint32_t>(std::min<std::size_t>(params_.count, count + count / 2));
  kernel_.reset();
  const Population old = std::exchange(population_, Population(capacity));
  for (std::uint32_t index = 0; index < old.owned; ++index)
    put(population_.owned++, travellerAt(old, index));
  kernel_.reset(machine_.vectors.newKernel(capacity, &machine_.executor));
}

void Shard::put(std::uint32_t index, const Traveller& traveller) {
  population_.put(index, traveller.id, traveller.boid);
  population_.collisions[index] = traveller.collisions;
  population_.touching[index] = traveller.touching;
}

}  // namespace flockwork
