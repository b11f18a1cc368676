#include "flockwork/flock.hpp"

#include <algorithm>
#include <numeric>
#include <string>
#include <thread>
#include <utility>

#include "api/own_rule.hpp"
#include "core/limits.hpp"
#include "core/step/whole_flock.hpp"
#include "flockwork/error.hpp"
#include "formats/snapshot.hpp"
#include "parallel/thread_pool.hpp"
#include "scene/scene.hpp"
#include "scene/values.hpp"

namespace flockwork {

namespace {

std::uint32_t threadsOf(Options options) {
  if (options.threads == 0) return std::max(1U, std::thread::hardware_concurrency());
  return readInteger("threads", options.threads, {0, 1024});
}

}  // namespace

struct Flock::Parts {
  Parts(const Scene& given, Options options)
      : scene(validated(given)),
        pool(threadsOf(options)),
        flock(scene.params, scene.params.count, pool) {}

  /// By half at least, so that adding a few boids at a time takes no more than linear time.
  void growFor(std::uint64_t count) {
    const std::uint32_t needed = readInteger("count", count, {0, kMaxCount});
    if (needed > flock.capacity())
      flock.reserve(std::clamp(flock.capacity() / 2 * 3, needed, kMaxCount));
  }

  void followCounts() {
    scene.params.count = flock.params().count;
    for (std::size_t at = 0; Species& species : scene.params.species)
      species.count = flock.params().species[at++].count;
  }

  void step() {
    if (rule) {
      stepWithRule(flock, rule);
    } else {
      flock.step();
    }
    catches.insert(catches.end(), flock.catches().begin(), flock.catches().end());
    followCounts();
  }

  Scene scene;
  ThreadPool pool;
  WholeFlock flock;
  RuleFunction rule;
  std::vector<Catch> catches;
};

Flock::Flock() : Flock(Scene()) {}
Flock::Flock(const Params& params, Options options) : Flock(Scene{params, "", "{}"}, options) {}
Flock::Flock(const Scene& scene, Options options)
    : parts_(std::make_unique<Parts>(scene, options)) {}
Flock::Flock(Flock&& other) noexcept = default;
Flock& Flock::operator=(Flock&& other) noexcept = default;
Flock::~Flock() = default;

void Flock::step(std::uint64_t count) {
  // A negative argument arrives wrapped round, and would run for ever.
  if (const auto given = static_cast<std::int64_t>(count); given < 0)
    reject("the count of steps", "0 or more", given);
  parts_->catches.clear();
  for (; count > 0; --count) parts_->step();
}

std::uint64_t Flock::steps() const { return parts_->flock.steps(); }
std::span<const Boid> Flock::boids() const { return parts_->flock.boids(); }
std::span<const std::uint32_t> Flock::ids() const { return parts_->flock.ids(); }
std::span<const std::uint8_t> Flock::species() const { return parts_->flock.species(); }
std::span<const Catch> Flock::catches() const { return parts_->catches; }
std::span<const Boid> Flock::predators() const { return parts_->flock.predators(); }
std::span<const std::uint32_t> Flock::collisions() const { return parts_->flock.collisions(); }
const Params& Flock::params() const { return parts_->scene.params; }
const Scene& Flock::scene() const { return parts_->scene; }

void Flock::set(const Params& params) {
  Scene changed = validated({params, scene().preset, scene().look});
  parts_->growFor(changed.params.count);
  parts_->flock.set(changed.params);
  parts_->scene = std::move(changed);
}

void Flock::setBoids(std::span<const Boid> boids) {
  parts_->growFor(boids.size());
  parts_->flock.setBoids(boids);
  parts_->followCounts();
}

std::vector<std::uint32_t> Flock::spawn(std::uint32_t count, std::optional<Vec3> center,
                                        std::string_view species) {
  parts_->growFor(std::uint64_t{params().count} + count);
  std::vector<std::uint32_t> ids(count);
  std::iota(ids.begin(), ids.end(), parts_->flock.spawn(count, center, species).begin);
  parts_->followCounts();
  return ids;
}

void Flock::remove(std::span<const std::uint32_t> ids) {
  parts_->flock.remove(ids);
  parts_->followCounts();
}

void Flock::move(std::string_view id, const Move& to) {
  parts_->flock.move(id, to);
  copyMoved(id, parts_->flock.params(), parts_->scene.params);
}

void Flock::setForces(std::span<const Vec3> accelerations) {
  std::vector<double> numbers;
  numbers.reserve(3 * accelerations.size());
  for (const auto& [x, y, z] : accelerations) numbers.insert(numbers.end(), {x, y, z});
  WholeFlock& flock = parts_->flock;
  flock.setForces(numbers.empty() ? UserForces() : forcesOfRows(numbers, flock.population()));
}

void Flock::setRule(RuleFunction rule) { parts_->rule = std::move(rule); }

void Flock::resetCollisions() { parts_->flock.resetCollisions(); }

std::vector<std::uint32_t> Flock::near(Vec3 position, double radius) const {
  return parts_->flock.near(position, radius);
}

Metrics Flock::metrics() { return parts_->flock.measure(); }

std::vector<SpeciesMetrics> Flock::speciesMetrics() {
  parts_->flock.measure();
  const std::span found = parts_->flock.speciesMetrics();
  return {found.begin(), found.end()};
}

NeighborLists Flock::neighbors() { return parts_->flock.neighbors(); }

Inspection Flock::inspect(std::uint32_t id) { return parts_->flock.inspect(id); }

Groups Flock::groups(std::optional<double> radius) { return parts_->flock.groups(radius); }

Correlation Flock::correlation(std::optional<double> radius) const {
  return parts_->flock.correlation(radius);
}

std::vector<std::byte> Flock::snapshot() const { return writeSnapshot(scene(), parts_->flock); }

void Flock::restore(std::span<const std::byte> snapshot) {
  const SnapshotReader reader(snapshot);
  Scene saved = reader.verifiedScene();
  const FlockState state = reader.state();
  parts_->growFor(saved.params.count);
  parts_->flock.restore(saved.params, state);
  parts_->scene = std::move(saved);
}

}  // namespace flockwork
