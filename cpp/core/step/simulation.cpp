#include "core/step/simulation.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/step/changes.hpp"
#include "core/step/formation.hpp"
#include "core/step/placement.hpp"
#include "core/step/rays.hpp"
#include "core/step/timeline.hpp"

namespace flockwork {

namespace {

std::shared_ptr<const Params> keptForTimeline(const Params& given) {
  return kIsLean || given.timeline.empty() ? nullptr : std::make_shared<const Params>(given);
}

}  // namespace

Params inForce(const Params& given, std::uint64_t step) {
  if (given.timeline.empty() && given.formation == 0) return given;
  requireFullEngine();
  return formed(cuedAt(given, step));
}

Simulation::Simulation(const Params& given, std::uint64_t step, Executor& executor,
                       const Vectors& vectors)
    : params_(inForce(given, step)),
      world_(params_),
      step_(step),
      executor_(&executor),
      vectors_(&vectors),
      given_(keptForTimeline(given)) {
  prepareFor(params_);
}

bool Simulation::step(const Deadline* isOver) {
  exchangeGhosts(false);
  const StepContext now = context();
  const bool hasDecided = decide(now, isOver);
  if (isOver != nullptr && !haveAllFinished(hasDecided)) return false;

  enter(Phase::predators);
  if (params_.predators > 0) {
    NearestPrey nearest = predators_.nearestPrey(population_, world_.edge(), *executor_);
    agreeOnPrey(std::span(nearest).first(params_.predators));
    predators_.aim(now, nearest);
  }
  if (!kIsLean) direct(now);
  enter(Phase::move);
  kernel_->move(now, population_);
  enter(Phase::predators);
  predators_.advance(now);
  ++step_;
  if (!kIsLean) settleCatches();
  if (!kIsLean && given_ && mayChangeAt(*given_, step_)) followTimeline();
  return true;
}

// It does what the same change by `set` would.
void Simulation::followTimeline() {
  Params params = inForce(*given_, step_);
  // These follow catches and moves, and no cue sets them.
  params.count = params_.count;
  params.species = params_.species;
  params.obstacles = params_.obstacles;
  params.influences = params_.influences;
  const bool newHomes = homesDiffer(params, params_);
  const bool newEdge = spacesDiffer(params, params_);
  adopt(std::move(params), *given_);
  for (std::uint32_t index = 0; (newHomes || newEdge) && index < population_.owned; ++index) {
    Boid& boid = population_.boid[index];
    if (newHomes) boid.home = homeOf(params_, population_.id[index]);
    world_.admit(boid);
  }
  takeCensus();
  predators_.set(params_, world_, step_);
  if (newEdge) followEdge();
}

// Whatever may run out of memory comes before anything changes.
Params Simulation::adopt(Params params, const Params& given) {
  std::optional<World> world;
  if (worldsDiffer(params, params_)) world.emplace(params);
  std::shared_ptr kept = &given == given_.get() ? given_ : keptForTimeline(given);
  prepareFor(params);
  if (world) world_ = std::move(*world);
  given_ = std::move(kept);
  return std::exchange(params_, std::move(params));
}

// The stages that only read the boids, from the one that was put down.
bool Simulation::decide(const StepContext& now, const Deadline* isOver) {
  const Stage resumed = unfinished_;
  const auto run = [&](Stage stage, auto work) {
    if (stage < resumed) return true;
    // A stage that runs out of memory must not be resumed.
    unfinished_ = Stage::none;
    const bool isDone = (*kernel_.*work)(now, population_, Slice{isOver, stage == resumed});
    unfinished_ = stage;
    return isDone;
  };
  enter(Phase::neighbors);
  if (!run(Stage::steering, &Kernel::steer)) return false;
  enter(Phase::obstacles);
  if (now.species != nullptr ? !world_.obstacles().empty() : avoidsObstacles(now)) {
    if (!run(Stage::rays, &Kernel::castRays)) return false;
    if (!run(Stage::warnings, &Kernel::warn)) return false;
  }
  forgetUnfinishedStep();
  return true;
}

// What steers boids but is not in their neighbourhood. This is never put down, so an influence can
// move in the middle of a slow step.
void Simulation::direct(const StepContext& now) {
  catches_.clear();
  if (species_.hunters() == 0 && params_.influences.empty() && forces_.empty()) return;
  Steering* const steering = kernel_->steering();
  if (species_.hunters() != 0) {
    agreeOnHunters(hunt_.findHunters(now, population_));
    agreeOnPrey(hunt_.fleeAndSearch(now, population_, steering, *executor_));
    hunt_.chase(now, population_, steering, catches_);
  }
  if (!params_.influences.empty())
    influences_.apply(now, population_, steering, catches_, *executor_);
  if (!forces_.empty()) applyForces(forces_, now, population_, steering, *executor_);
}

void Simulation::settleCatches() {
  auto caught = catches_.begin();
  const auto isCaught = [&](std::uint32_t index) {
    const bool isNext = caught != catches_.end() && caught->prey == population_.id[index];
    if (isNext) ++caught;
    return isNext;
  };
  if (mayRemoveBoids(params_)) {
    std::array removed{static_cast<double>(catches_.size())};
    sum(removed);
    if (removed[0] == 0) return;
    population_.removeIf(isCaught);
    takeCensus();
    return;
  }
  for (std::uint32_t index = 0; caught != catches_.end(); ++index) {
    if (!isCaught(index)) continue;
    const StepContext now = context();
    Boid& boid = population_.boid[index];
    boid =
        asOneOf(population_.species[index], now, respawnedBoid(now, population_.id[index], boid));
    world_.admit(boid);
    population_.touching[index] = 0;
  }
}

void Simulation::takeCensus() {
  if (kIsLean) {
    params_.count = population_.owned;
    return;
  }
  Census census = species_.empty() ? Census{population_.owned} : censusOf(population_);
  std::array<double, kMaxSpecies> totals{};
  std::ranges::copy(census, totals.begin());
  sum(totals);
  std::ranges::transform(totals, census.begin(),
                         [](double total) { return static_cast<std::uint32_t>(total); });
  params_.count = totalOf(census);
  for (std::size_t at = 0; Species& species : params_.species) {
    // One that is spawned in spite of a share of 0 must still be accounted for.
    if (species.count || (species.share == 0 && census[at] > 0)) species.count = census[at];
    ++at;
  }
  species_.plan(census);
}

Metrics Simulation::measure() { return measure(nullptr).value_or(Metrics{}); }

std::optional<Metrics> Simulation::measure(const Deadline* isOver) {
  exchangeGhosts(true);
  enter(Phase::output);
  const std::optional<Metrics> metrics =
      survey().measure(context(), population_, {isOver, std::exchange(isMeasuring_, false)},
                       [this](std::span<double> sums) { sum(sums); });
  isMeasuring_ = !metrics;
  return metrics;
}

Survey& Simulation::survey() {
  requireFullEngine();
  if (!survey_.observer) survey_.observer = vectors_->newObserver(*kernel_, population_.capacity);
  return survey_;
}

std::unique_ptr<Kernel> Simulation::newKernel(const Params& params, std::uint32_t capacity) const {
  if (!kIsLean && !followsRules(params)) return vectors_->newModelKernel(capacity, *executor_);
  return (params.species.empty() ? vectors_->newKernel : vectors_->newSpeciesKernel)(capacity,
                                                                                     *executor_);
}

void Simulation::prepareFor(const Params& params) {
  if (!params.species.empty() || !params.influences.empty() || !followsRules(params))
    requireFullEngine();
  if (kIsLean) return;
  SpeciesTable species(params);
  if (kernel_ && (species.empty() != species_.empty() || params.model != params_.model)) {
    kernel_ = newKernel(params, population_.capacity);
    survey_.observer.reset();
    forgetUnfinishedStep();
  }
  species_ = std::move(species);
}

// Whatever may run out of memory comes before anything changes.
void Simulation::reallocate(std::uint32_t capacity) {
  Population larger(capacity);
  kernel_ = newKernel(params_, capacity);
  survey_.observer.reset();
  larger.copyFrom(population_);
  population_ = std::move(larger);
  forgetUnfinishedStep();
}

}  // namespace flockwork
