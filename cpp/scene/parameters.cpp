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

constexpr Limits kWeight{0, 100};
constexpr Limits kLength{kMinLength, kMaxLength};

// clang-format off
constexpr auto kParameters = std::to_array<Parameter>({
  // name, field, default, legal range, slider range, unit, group, help
  {"count", &Params::count, "1000", {0, kMaxCount}, {0, 20'000}, "boids", "Flock",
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
  {"home", &Params::home, "0", kWeight, {0, 2}, "", "Rules",
   "Steer toward the boid's own home point."},

  {"separationRadius", &Params::separationRadius, "1", kLength, {0.1, 5}, "units", "Senses",
   "Others nearer than this are too close."},
  {"alignmentRadius", &Params::alignmentRadius, "3", kLength, {0.1, 10}, "units", "Senses",
   "How far away others are copied."},
  {"cohesionRadius", &Params::cohesionRadius, "4", kLength, {0.1, 15}, "units", "Senses",
   "How far away others attract."},
  {"viewRadius", &Params::viewRadius, "3", kLength, {0.1, 10}, "units", "Senses",
   "How far ahead a boid wants a clear view."},
  {"fieldOfView", &Params::fieldOfView, "270", {0, 360}, {0, 360}, "degrees", "Senses",
   "The full angle, around its heading, within which a boid sees others."},

  {"minSpeed", &Params::minSpeed, "2", {0, kMaxLength}, {0, 20}, "units/s", "Motion",
   "The slowest that a boid moves. It cannot be above maxSpeed."},
  {"maxSpeed", &Params::maxSpeed, "4", kLength, {0.1, 20}, "units/s", "Motion",
   "The fastest that a boid moves."},
  {"maxForce", &Params::maxForce, "12", {0, 1e6}, {0, 60}, "units/s²", "Motion",
   "The hardest that a boid accelerates."},
  {"noise", &Params::noise, "0", {0, 100}, {0, 2}, "", "Motion",
   "Random drift of velocity in one second, as a share of maxSpeed."},

  {"dimensions", &Params::dimensions, "3", {2, 3}, {2, 3}, "", "World",
   "2 keeps every boid at z = 0."},
  {"size", &Params::size, "[40, 40, 40]", kLength, {5, 300}, "units", "World",
   "Width, height and depth of the world, which is centred on the origin with y up."},
  {"boundary", choice<&Params::boundary>(kBoundaries), R"("walls")", {}, {}, "", "World",
   "Walls hold boids in, wrap joins opposite sides, and open steers strays back."},
  {"timeStep", &Params::timeStep, "0.016666666666666666", {0.0001, 1}, {0.002, 0.05}, "s", "World",
   "Simulated time in one step."},
});
// clang-format on

}  // namespace

std::span<const Parameter> parameters() { return kParameters; }

}  // namespace flockwork
