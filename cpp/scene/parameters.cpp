#include "scene/parameters.hpp"

#include <array>
#include <type_traits>

namespace flockwork {

namespace {

template <auto Member>
constexpr Choice choice(std::span<const std::string_view> names) {
  return {names, [](const Params& params) { return static_cast<std::size_t>(params.*Member); },
          [](Params& params, std::size_t value) {
            params.*Member = static_cast<std::remove_reference_t<decltype(params.*Member)>>(value);
          }};
}

constexpr std::array<std::string_view, 3> kBoundaries{"walls", "wrap", "open"};
constexpr std::array<std::string_view, 2> kStarts{"scattered", "group"};
constexpr std::array<std::string_view, 4> kHomeLayouts{"center", "scattered", "ring", "points"};

constexpr Limits kLengthOrZero{0, kMaxLength};

// clang-format off
constexpr auto kParameters = std::to_array<Parameter>({
  // name, field, default, legal range, slider range, unit, group, help
  {"count", &Params::count, "1000", {0, kMaxCount}, {0, 200'000}, "boids", "Flock",
   "How many boids there are."},
  {"seed", &Params::seed, "1", {0, 4'294'967'295}, {0, 1000}, "", "Flock",
   "Picks the starting positions and all later chance."},

  {"separation", &Params::separation, "1", kWeight, {0, 5}, "", "Rules",
   "Move away from those too close."},
  {"alignment", &Params::alignment, "1", kWeight, {0, 5}, "", "Rules",
   "Copy the neighbours' heading and speed."},
  {"cohesion", &Params::cohesion, "1", kWeight, {0, 5}, "", "Rules",
   "Move toward the neighbours' centre."},
  {"view", &Params::view, "0", kWeight, {0, 5}, "", "Rules",
   "Step sideways so that others do not block the view ahead."},
  {"draft", &Params::draft, "0", kWeight, {0, 1}, "", "Rules",
   "Fly one wingspan (separationRadius) behind and beside the nearest boid ahead, which makes a V."},
  {"home", &Params::home, "0", kWeight, {0, 2}, "", "Rules",
   "Steer toward the boid's own home point."},
  {"avoidance", &Params::avoidance, "1", kWeight, {0, 5}, "", "Rules",
   "Swerve from obstacles that a boid sees or is warned of."},

  {"separationRadius", &Params::separationRadius, "1", kLength, {0.1, 5}, "units", "Senses",
   "Others nearer than this are too close."},
  {"alignmentRadius", &Params::alignmentRadius, "3", kLength, {0.1, 10}, "units", "Senses",
   "How far away others are copied."},
  {"cohesionRadius", &Params::cohesionRadius, "4", kLength, {0.1, 15}, "units", "Senses",
   "How far away others attract."},
  {"viewRadius", &Params::viewRadius, "3", kLength, {0.1, 10}, "units", "Senses",
   "How far ahead a boid wants a clear view, and looks for one to draft."},
  {"fieldOfView", &Params::fieldOfView, "270", {0, 360}, {0, 360}, "degrees", "Senses",
   "The full angle, around its heading, within which a boid sees others."},
  {"maxNeighbors", &Params::maxNeighbors, "0", {0, kMaxNeighbors}, {0, 20}, "boids", "Senses",
   "Only this many of those that a boid sees count, the nearest; 0 means all."},

  {"minSpeed", &Params::minSpeed, "2", {0, kMaxLength}, {0, 20}, "units/s", "Motion",
   "The slowest that a boid moves. It cannot be above maxSpeed."},
  {"maxSpeed", &Params::maxSpeed, "4", kLength, {0.1, 20}, "units/s", "Motion",
   "The fastest that a boid moves."},
  {"maxForce", &Params::maxForce, "12", {0, 1e6}, {0, 60}, "units/s²", "Motion",
   "The hardest that a boid accelerates."},
  {"noise", &Params::noise, "0", {0, 100}, {0, 2}, "", "Motion",
   "Random drift of velocity in one second, as a share of maxSpeed."},
  {"cruise", &Params::cruise, "0", kWeight, {0, 3}, "", "Motion",
   "Keep to the speed halfway between minSpeed and maxSpeed."},
  {"level", &Params::level, "0", kWeight, {0, 3}, "", "Motion",
   "Fly level: neither climb nor dive."},

  {"obstacles", &Params::obstacles, "[]", {0, 1000}, {}, "", "Obstacles",
   "Solid spheres, boxes and upright cylinders."},
  {"lookAhead", &Params::lookAhead, "8", kLengthOrZero, {0, 30}, "units", "Obstacles",
   "The length of the rays that a boid casts at obstacles."},
  {"alarmRadius", &Params::alarmRadius, "3", kLengthOrZero, {0, 10}, "units", "Obstacles",
   "How far a boid's warning of an obstacle carries; 0 for no warnings."},

  {"predators", &Params::predators, "0", {0, kMaxPredators}, {0, 8}, "", "Predators",
   "How many predators hunt the flock."},
  {"flee", &Params::flee, "3", kWeight, {0, 10}, "", "Predators",
   "Move away from predators."},
  {"fleeRadius", &Params::fleeRadius, "8", kLength, {0.1, 30}, "units", "Predators",
   "How far away a predator is noticed."},

  {"homeLayout", choice<&Params::homeLayout>(kHomeLayouts), R"("center")", {}, {}, "", "Homes",
   "Where the boids' home points are. A change gives every boid a new one."},
  {"homePoints", &Params::homePoints, "[]", {0, 20'000}, {}, "units", "Homes",
   "The homes of the points layout, which giving any selects. Boids share them out in order."},

  {"attraction", &Params::attraction, "0", {-100, 100}, {-5, 5}, "", "Attractor",
   "Move toward the attractor, or away from it if this is negative."},
  {"attractor", &Params::attractor, "[0, 0, 0]", kCoordinate, {-50, 50}, "units", "Attractor",
   "A point that attracts or repels, such as the pointer."},
  {"attractorRadius", &Params::attractorRadius, "15", kLength, {0.1, 100}, "units", "Attractor",
   "How far the attractor reaches."},

  {"dimensions", &Params::dimensions, "3", {2, 3}, {2, 3}, "", "World",
   "2 keeps every boid at z = 0."},
  {"size", &Params::size, "[40, 40, 40]", kLength, {5, 300}, "units", "World",
   "Width, height and depth of the world, which is centred on the origin with y up."},
  {"boundary", choice<&Params::boundary>(kBoundaries), R"("walls")", {}, {}, "", "World",
   "Walls hold boids in, wrap joins opposite sides, and open steers strays back."},
  {"start", choice<&Params::start>(kStarts), R"("scattered")", {}, {}, "", "World",
   "New boids appear all over the world, or as one group that later ones join."},
  {"timeStep", &Params::timeStep, "0.016666666666666666", {0.0001, 1}, {0.002, 0.05}, "s", "World",
   "Simulated time in one step."},
});
// clang-format on

}  // namespace

std::span<const Parameter> parameters() { return kParameters; }

}  // namespace flockwork
