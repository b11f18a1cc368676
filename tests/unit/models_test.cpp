#include <numeric>

#include "core/math/angle.hpp"
#include "core/math/exact_math.hpp"
#include "reference_models.hpp"

namespace flockwork::test {

namespace {

Params randomModel(Dice& dice, Model model) {
  Params params{.count = 250, .seed = static_cast<std::uint32_t>(dice.between(0, 1e6))};
  params.model = model;
  params.dimensions = dice.withOdds(0.5) ? 2 : 3;
  params.boundary = dice.withOdds(0.5) ? Boundary::wrap : Boundary::open;
  params.size = Vec3{18, 18, 18} + dice.within({10, 10, 10});
  params.separationRadius = dice.between(0.2, 1.2);
  params.alignmentRadius = dice.between(0.5, 4);
  params.cohesionRadius = dice.between(2, 6);
  params.fieldOfView = dice.withOdds(0.2) ? 360 : dice.between(60, 350);
  params.turnRate = dice.between(20, 2000);
  params.timeStep = 0.1;
  if (dice.withOdds(0.4)) {
    params.species = {{"a"}, {"b"}};
    params.species[1].overrides = {{"alignmentRadius", 5}, {"maxSpeed", 7}, {"fieldOfView", 100}};
  }
  return params;
}

/// The angle by which each of many lone boids turns in one step.
std::vector<double> turnsOfLoners(const std::string& keys) {
  Rig rig(R"("count": 4000, "size": [4000, 4000, 4000], "boundary": "wrap", "turnRate": 1e6,
    "separationRadius": 0.01, "alignmentRadius": 0.01, "cohesionRadius": 0.01, )" +
          keys);
  const std::vector before = rig.boids();
  std::vector<double> turns;
  for (const Boid& boid : rig.run(1).boids())
    turns.push_back(angleBetween(before[turns.size()].velocity, boid.velocity) / radiansOf(1));
  return turns;
}

template <class Value>
double meanOver(const std::vector<double>& turns, const Value& value) {
  return std::transform_reduce(turns.begin(), turns.end(), 0.0, std::plus(), value) /
         static_cast<double>(turns.size());
}

}  // namespace

TEST_CASE("each model agrees with its all-pairs reference") {
  Dice dice(17);
  int compared = 0;
  for (int round = 0; round < 24; ++round) {
    CAPTURE(round);
    const Params params = randomModel(dice, round % 2 == 0 ? Model::vicsek : Model::couzin);
    Rig rig(params, 1 + round % 3, availableVectors()[round / 2 % availableVectors().size()]);
    std::vector before = rig.boids();
    for (Boid& boid : before) boid.velocity = boid.velocity * dice.between(0.1, 3);
    rig.flock.setBoids(before);
    rig.run(1);
    for (std::size_t row = 0; row < before.size(); ++row) {
      const Params own =
          params.species.empty()
              ? params
              : flockwork::paramsOf(params.species[rig.flock.species()[row]], params);
      const ModelStep expected =
          (params.model == Model::vicsek ? vicsekStep : couzinStep)(before, before[row], own);
      if (expected.isClose) continue;
      const Boid& boid = rig.flock.boids()[row];
      REQUIRE(length(boid.velocity - expected.heading * own.maxSpeed) < 1e-3);
      REQUIRE(length(WorldEdge(params).shortest(boid.position - expected.position)) < 1e-4);
      ++compared;
    }
  }
  CHECK(compared > 24 * 220);
}

TEST_CASE("Vicsek's noise is uniform within its width, and Couzin's is Gaussian") {
  const std::vector flat =
      turnsOfLoners(R"("model": "vicsek", "angularNoise": 200, "dimensions": 2)");
  CHECK(std::ranges::max(flat) == doctest::Approx(100).epsilon(0.002));
  CHECK(meanOver(flat, std::identity()) == doctest::Approx(50).epsilon(0.03));
  // On a cap, it is the cosine that is uniform.
  const std::vector cap = turnsOfLoners(R"("model": "vicsek", "angularNoise": 180)");
  CHECK(std::ranges::max(cap) == doctest::Approx(90).epsilon(0.002));
  CHECK(meanOver(cap, [](double turn) { return turn < 60 ? 100 : 0; }) ==
        doctest::Approx(50).epsilon(0.06));

  for (const std::string dimensions : {"2", "3"}) {
    const std::vector turns =
        turnsOfLoners(R"("model": "couzin", "angularNoise": 10, "dimensions": )" + dimensions);
    CHECK(meanOver(turns, [](double turn) { return turn * turn; }) ==
          doctest::Approx(100).epsilon(0.07));
    CHECK(meanOver(turns, [](double turn) { return turn < 10 ? 100 : 0; }) ==
          doctest::Approx(68.3).epsilon(0.04));
  }
}

TEST_CASE("a model's boids keep their speed and stay out of walls and obstacles") {
  for (const std::string model : {"vicsek", "couzin"}) {
    CAPTURE(model);
    Rig rig(R"("count": 120, "size": [12, 12, 12], "minSpeed": 4, "timeStep": 0.1, "predators": 1,
      "angularNoise": 20, "obstacles": [{"shape": "sphere", "center": [0, 0, 0], "radius": 3}],
      "model": ")" +
            model + '"');
    std::vector boids = rig.boids();
    // Some at rest, and some on one point.
    std::fill_n(boids.begin(), 10, Boid{{5, 5, 5}, {}, {}});
    rig.flock.setBoids(boids);
    for (int step = 0; step < 80; ++step) REQUIRE(isSound(rig.run(1)));
    CHECK(rig.flock.measure().collisions > 0);
  }
}

TEST_CASE("groups are those of a search of all pairs, on any threads") {
  Dice dice(3);
  for (std::uint32_t round = 0; round < 8; ++round) {
    const Params params = randomModel(dice, Model::reynolds);
    Rig rig(params, 1 + round % 4);
    const std::vector boids = rig.boids();
    const double radius = params.dimensions == 2 ? 0.8 : 1.6;
    std::vector<std::size_t> lowest(boids.size());
    std::iota(lowest.begin(), lowest.end(), 0);
    for (std::size_t a = 0; a < boids.size(); ++a) {
      for (std::size_t b = 0; b < a; ++b) {
        if (length(WorldEdge(params).shortest(boids[a].position - boids[b].position)) < radius)
          std::ranges::replace(lowest, std::size_t{lowest[a]}, std::size_t{lowest[b]});
      }
    }
    const Groups groups = rig.flock.groups(radius);
    CHECK(groups.sizes.size() > 3);
    CHECK(std::ranges::is_sorted(groups.sizes, std::greater()));
    for (std::size_t row = 0; row < boids.size(); ++row) {
      REQUIRE(groups.labels[row] == groups.labels[lowest[row]]);
      REQUIRE(groups.sizes[groups.labels[row]] == std::ranges::count(lowest, lowest[row]));
    }
  }
}

TEST_CASE("our sine, cosine and logarithm agree with the library's") {
  Dice dice(5);
  for (int round = 0; round < 1000; ++round) {
    const double angle = dice.between(-20, 20);
    REQUIRE(std::abs(angleOf(wrapped(angle)).cosine - std::cos(angle)) < 1e-9);
    REQUIRE(std::abs(angleOf(wrapped(angle)).sine - std::sin(angle)) < 1e-9);
    REQUIRE(std::abs(naturalLog(std::exp(angle)) - angle) < 1e-12);
  }
}

}  // namespace flockwork::test
