#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "flockwork/boid.hpp"
#include "flockwork/measures.hpp"
#include "flockwork/params.hpp"
#include "flockwork/scene.hpp"

namespace flockwork {

struct Options {
  /// How many threads step the flock, the caller's included. 0 takes one for each core. The result
  /// does not depend on it.
  std::uint32_t threads = 0;
};

/// A boid, as a rule of your own sees it.
struct Member {
  std::uint32_t id;
  /// An index into `params().species`, or 0 if there are none.
  std::uint8_t species;
  /// From the boid that is steered to this one, the short way round a world that wraps.
  Vec3 offset;
  const Boid* boid;
};

/// Returns an acceleration, which is added to those of the other rules.
using RuleFunction = std::function<Vec3(const Member& self, std::span<const Member> neighbors)>;

/// A flock of boids, and the threads that step it. Use one flock from one thread at a time.
///
/// Bad input throws FlockError, and leaves the flock as it was. A span or a reference that a flock
/// returns is valid until its next call that is not const.
class Flock {
 public:
  /// The default scene: 1,000 boids within walls.
  Flock();
  explicit Flock(const Params& params, Options options = {});
  explicit Flock(const Scene& scene, Options options = {});
  /// A flock that was moved from can only be assigned to or destroyed.
  Flock(Flock&& other) noexcept;
  Flock& operator=(Flock&& other) noexcept;
  ~Flock();

  /// Each step moves simulated time on by `params().timeStep`. A negative count is refused.
  void step(std::uint64_t count = 1);

  /// How many steps it has taken.
  [[nodiscard]] std::uint64_t steps() const;
  /// In order of id. Until a boid is removed, row i is boid i.
  [[nodiscard]] std::span<const Boid> boids() const;
  [[nodiscard]] std::span<const std::uint32_t> ids() const;
  /// For each row, an index into `params().species`, or 0 if there are none.
  [[nodiscard]] std::span<const std::uint8_t> species() const;
  /// All that the last call of `step` caught, in order.
  [[nodiscard]] std::span<const Catch> catches() const;
  [[nodiscard]] std::span<const Boid> predators() const;
  /// How often each boid has hit a wall or an obstacle.
  [[nodiscard]] std::span<const std::uint32_t> collisions() const;
  [[nodiscard]] const Params& params() const;
  [[nodiscard]] const Scene& scene() const;

  /// Boids stay where they are, unless that is no longer allowed. A larger count adds boids, and
  /// a smaller one drops the last.
  void set(const Params& params);
  /// Replaces all boids, and the count with them.
  void setBoids(std::span<const Boid> boids);
  /// Adds boids around `center`, or as a larger count would if there is none. Returns their ids.
  /// Without the name of a species, they are divided by the shares.
  std::vector<std::uint32_t> spawn(std::uint32_t count, std::optional<Vec3> center = {},
                                   std::string_view species = {});
  /// It passes over boids that are gone already.
  void remove(std::span<const std::uint32_t> ids);
  /// Moves the influence or obstacle with this id. It is cheap enough for every step.
  void move(std::string_view id, const Move& to);
  /// An acceleration for each row, which acts on that boid until it is replaced. None clears them.
  void setForces(std::span<const Vec3> accelerations);
  /// Has each step call `rule` for every boid, on the caller's thread. An empty one is none. It
  /// must not change the flock. If it throws, that step is not taken. A snapshot does not hold it.
  void setRule(RuleFunction rule);
  void resetCollisions();

  /// The ids of the boids within the radius, nearest first.
  [[nodiscard]] std::vector<std::uint32_t> near(Vec3 position, double radius) const;

  /// These search for neighbours in the flock's working memory, but change no boid.
  [[nodiscard]] Metrics metrics();
  /// In the order of `params().species`.
  [[nodiscard]] std::vector<SpeciesMetrics> speciesMetrics();
  [[nodiscard]] NeighborLists neighbors();
  [[nodiscard]] Inspection inspect(std::uint32_t id);
  /// Without a radius, it takes the farthest that any boid sees.
  [[nodiscard]] Groups groups(std::optional<double> radius = {});
  /// Over the pairs that are within the radius, or else over all. It samples a large flock.
  [[nodiscard]] Correlation correlation(std::optional<double> radius = {}) const;

  /// All state, in the format that the command and the playground open.
  [[nodiscard]] std::vector<std::byte> snapshot() const;
  void restore(std::span<const std::byte> snapshot);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace flockwork
