#include "core/avoidance.hpp"

#include <algorithm>

#include "core/exact_math.hpp"
#include "core/random.hpp"

namespace flockwork {

namespace {

/// How wide of an obstacle boids aim to pass.
double clearanceOf(const Params& params) { return params.separationRadius / 2; }

/// Turns to try, gentlest first, as parts along the heading and across it.
constexpr auto kTurns = [] {
  std::array<std::array<double, 2>, 4> turns{};
  for (std::size_t at = 0; const double degrees : {25, 50, 85, 130}) {
    turns[at++] = {cosDegrees(degrees), cosDegrees(degrees > 90 ? degrees - 90 : 90 - degrees)};
  }
  return turns;
}();

Sightline lookAlong(const Ray& ray, double room) {
  return {ray.direction * std::min(room, ray.length), room < ray.length};
}

/// The side on which the gentlest turn has a clear way, or else the one with the most room.
/// The surface slopes away toward `likeliest`, but there may be another obstacle or a wall there.
Vec3 freestSide(const Moment& moment, const Ray& ahead, Vec3 likeliest,
                std::vector<Sightline>* sightlines) {
  const Params& params = moment.params;
  const Vec3 other = cross(ahead.direction, likeliest);
  const std::array sides{likeliest, -likeliest, other, -other};
  Vec3 freest = likeliest;
  double mostRoom = 0;
  for (const auto& [along, aside] : kTurns) {
    for (const Vec3 side : std::span(sides).first(params.dimensions == 2 ? 2 : 4)) {
      const Ray probe{ahead.origin, ahead.direction * along + side * aside, ahead.length};
      const std::optional<Hit> hit = moment.world.look(probe, clearanceOf(params));
      double room = hit ? hit->distance : probe.length;
      if (params.boundary == Boundary::walls)
        room = std::min(room, moment.world.edge().distanceAlong(probe.origin, probe.direction));
      if (sightlines != nullptr) sightlines->push_back(lookAlong(probe, room));
      if (room >= probe.length) return side;
      if (room <= mostRoom) continue;
      mostRoom = room;
      freest = side;
    }
  }
  return freest;
}

Threat threatTo(const Moment& moment, const Boid& boid, std::uint32_t id,
                std::vector<Sightline>* sightlines) {
  const Params& params = moment.params;
  const Ray ahead{boid.position, unit(boid.velocity), params.lookAhead};
  const std::optional<Hit> hit = moment.world.look(ahead, clearanceOf(params));
  if (sightlines != nullptr)
    sightlines->push_back(lookAlong(ahead, hit ? hit->distance : ahead.length));
  if (!hit) {
    const double earshot = params.lookAhead + params.alarmRadius + clearanceOf(params);
    const bool mayBeWarned =
        params.alarmRadius > 0 &&
        (moment.world.edge().wraps() || moment.world.obstacles().isNear(boid.position, earshot));
    return {{}, mayBeWarned ? Threat::kClear : Threat::kRemote};
  }

  Vec3 slope = across(hit->normal, ahead.direction);
  if (lengthSquared(slope) < 1e-12)
    slope = across(randomHeading(params, Chance::swerve, id, moment.step), ahead.direction);
  const Steering side = toSteering(freestSide(moment, ahead, unit(slope), sightlines));
  return {{side[0], side[1], side[2]}, static_cast<float>(1 - hit->distance / ahead.length)};
}

/// Finds, for each boid that saw nothing, the nearest hit point ahead of it that it is told of.
struct Warnings {
  struct State {
    double imminence;
    Vec3 swerve;
  };

  [[nodiscard]] bool wants(std::uint32_t index) const {
    return index < owned && threats[index].imminence == Threat::kClear;
  }

  void see(State& warning, const Neighbors& neighbors) const {
    const Vec3 velocity = neighbors.self().motion();
    neighbors.forEachWithin(params->alarmRadius, [&](const Neighbor& other) {
      const Threat& threat = threats[search->indexOf(*other.record)];
      if (threat.imminence <= 0) return;
      const Vec3 toHit = other.offset + unit(other.record->motion()) *
                                            (params->lookAhead * (1 - threat.imminence));
      const double imminence = 1 - length(toHit) / (params->lookAhead + params->alarmRadius);
      if (imminence > warning.imminence && dot(toHit, velocity) > 0)
        warning = {imminence, threat.direction()};
    });
  }

  /// It turns the way that the warner does, which makes room for it and keeps them together.
  [[nodiscard]] Vec3 finish(const State& warning, const Record& self,
                            std::uint32_t /*index*/) const {
    return across(warning.swerve, unit(self.motion())) * swerveStrength(warning.imminence, *params);
  }

  void store(std::uint32_t index, Vec3 force) const {
    steering[index] = toSteering(toVec3(steering[index]) + force);
  }

  const Params* params;
  const NeighborSearch* search;
  const Threat* threats;
  Steering* steering;
  std::uint32_t owned;
};

}  // namespace

void lookForThreats(const Moment& moment, const Population& population, Executor& executor,
                    Threat* threats) {
  executor.parallelFor(population.size(), 256, [&](Range range) {
    for (std::uint32_t index = range.begin; index < range.end; ++index)
      threats[index] = threatTo(moment, population.boids[index], population.ids[index], nullptr);
  });
}

std::vector<Sightline> sightlinesOf(const Moment& moment, const Boid& boid, std::uint32_t id) {
  std::vector<Sightline> sightlines;
  threatTo(moment, boid, id, &sightlines);
  return sightlines;
}

bool passWarnings(const Moment& moment, const Population& population, const Threat* threats,
                  NeighborSearch& search, Steering* steering, Slice slice) {
  const Params& params = moment.params;
  const auto isAlarmed = [](const Threat& threat) { return threat.imminence > 0; };
  if (params.alarmRadius == 0 || std::none_of(threats, threats + population.size(), isAlarmed))
    return true;
  // A warning is heard, not seen: from all round, and by more than the k nearest.
  const Sight hearing{std::max(params.alarmRadius, kMinLength), 360, 0, false};
  return search.runOnAll(population, params, hearing,
                         Warnings{&params, &search, threats, steering, population.owned}, slice);
}

}  // namespace flockwork
