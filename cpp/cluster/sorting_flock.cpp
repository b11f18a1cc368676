// After Narechania, Baker, DeSalle, Mathema, Kolokotronis, Kreiswirth and Planet (2016).
// Clusterflock: a flocking algorithm for isolating congruent phylogenomic datasets. GigaScience 5.
#include "cluster/sorting_flock.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "core/math/random.hpp"
#include "flockwork/flock.hpp"
#include "formats/recording.hpp"

namespace flockwork {

namespace {

constexpr std::uint64_t kSortingSteps = 500;
constexpr double kSortingTimeStep = 0.04;
/// In seconds: when the boids begin to slow down, and how long that takes.
constexpr double kSlowingAt = 11;
constexpr double kSlowingFor = 4;
/// Strangers keep out of this radius, and boids within half of it are one group.
constexpr double kStrangerRadius = 4;
constexpr double kOwnRadius = 1.5;

Scene sortingScene(std::uint32_t count, std::uint32_t seed) {
  const double side = std::max(36.0, 5.5 * std::sqrt(count));
  Params params;
  params.count = count;
  params.seed = seed;
  params.dimensions = 2;
  params.size = {side, side, side};
  params.timeStep = kSortingTimeStep;
  params.fieldOfView = 360;
  params.separation = 0;
  params.cohesion = 0;
  // Its radius is how far the rule below sees.
  params.alignment = 0.1;
  params.alignmentRadius = kStrangerRadius;
  params.maxSpeed = side / 6;
  params.minSpeed = side / 12;
  params.maxForce = 10 * params.maxSpeed;
  params.timeline = {{kSlowingAt, kSlowingFor, {{"minSpeed", 0.0}, {"maxSpeed", 5.0}}}};
  return {params, "", R"({"scenery":"diagram","creatureSize":1.1})"};
}

/// A rule of the kind that any user can give to Flock::setRule. Its weights were found by trial.
class KinRule {
 public:
  KinRule(const Flock& flock, const Kin& kin) : flock_(&flock), kin_(&kin) {}

  Vec3 operator()(const Member& self, std::span<const Member> neighbors) const {
    const double time = static_cast<double>(flock_->steps()) * kSortingTimeStep;
    const double slowing = std::clamp((time - kSlowingAt) / kSlowingFor, 0.0, 1.0);
    // At first they pass through each other, so that none is trapped among strangers.
    return towardKin(self, slowing) + apart(self, neighbors) * std::min(1.0, time / 5) -
           self.boid->velocity * (2 * slowing);
  }

 private:
  /// Follows another of its kin in each step, however far away. A few hops from kin to kin let it
  /// find those that it is only indirectly like.
  [[nodiscard]] Vec3 towardKin(const Member& self, double slowing) const {
    if (kin_->of[self.id].empty()) return {};
    std::uint64_t bits =
        Random::mix(std::uint64_t{flock_->params().seed} << 32 | flock_->steps() << 16 | self.id);
    std::uint32_t followed = self.id;
    for (std::uint64_t hops = 1 + bits % 8; hops > 0; --hops) {
      bits = Random::mix(bits);
      followed = kin_->of[followed][bits % kin_->of[followed].size()];
    }
    const Boid& other = flock_->boids()[followed];
    const Vec3 offset = other.position - self.boid->position;
    // Within the width that their flock needs, a hard pull would only crush it.
    const double width = 0.8 * std::sqrt(kin_->sizes[kin_->component[self.id]]);
    const double pull = 5 * std::max(0.0, length(offset) - width) + 4 * length(offset) / width;
    return unit(offset) * pull + (other.velocity - self.boid->velocity) * (2 * (1 - slowing));
  }

  [[nodiscard]] Vec3 apart(const Member& self, std::span<const Member> neighbors) const {
    Vec3 fromOwn{};
    Vec3 fromStrangers{};
    for (const Member& other : neighbors) {
      const bool isOwn = kin_->component[other.id] == kin_->component[self.id];
      const double radius = isOwn ? kOwnRadius : kStrangerRadius;
      if (lengthSquared(other.offset) >= radius * radius) continue;
      (isOwn ? fromOwn : fromStrangers) -= unit(other.offset) * (1 - length(other.offset) / radius);
    }
    return fromOwn * 28 + limited(fromStrangers * 15, 25);
  }

  const Flock* flock_;
  const Kin* kin_;
};

}  // namespace

Groups sortByFlocking(const Kin& kin, std::uint32_t seed, std::string* recording) {
  const auto count = static_cast<std::uint32_t>(kin.of.size());
  const Scene scene = sortingScene(count, seed);
  Flock flock(scene, {.threads = 1});
  flock.setRule(KinRule(flock, kin));
  const std::uint64_t every = count > 1000 ? 5 : 1;
  if (recording != nullptr) {
    RecordingHeader header = RecordingHeader::of(scene, count, 0, every);
    header.frames = kSortingSteps / every + 1;
    *recording = header.bytes();
  }
  for (;; flock.step(every)) {
    const std::span frame = std::as_bytes(flock.boids());
    if (recording != nullptr)
      recording->append(reinterpret_cast<const char*>(frame.data()), frame.size());
    if (flock.steps() == kSortingSteps) return flock.groups(kStrangerRadius / 2);
  }
}

}  // namespace flockwork
