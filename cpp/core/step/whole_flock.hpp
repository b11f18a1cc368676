#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "core/step/simulation.hpp"

namespace flockwork {

/// A whole flock in one process, which can be edited. Its rows are in order of id. Parameters must
/// come from the scene reader. A call that throws FlockError has changed nothing.
class WholeFlock final : public Simulation {
 public:
  WholeFlock(const Params& params, std::uint32_t capacity, Executor& executor,
             const Vectors& vectors = availableVectors().front());

  /// Boids stay where they are, unless that is no longer allowed. A larger count adds
  /// boids; a smaller one drops the last. A change of home layout gives all of them new homes.
  /// With `stretch`, they keep their places relative to the world's size instead.
  /// Returns false only if every boid and predator is as it was.
  bool set(const Params& given, bool stretch = false);
  /// Leaves it as a new flock with these parameters would be.
  void restart(const Params& params);
  /// If they are as many as before, each row keeps its id and species.
  void setBoids(std::span<const Boid> boids);
  /// Around `centre`, or as a larger count would if there is none. Without the name of a species,
  /// they are divided by the shares. Returns their ids.
  Range spawn(std::uint32_t count, std::optional<Vec3> centre, std::string_view species = {});
  /// It passes over ids that are gone already, since a hunter may have been quicker.
  void remove(std::span<const std::uint32_t> ids);
  /// An influence or an obstacle.
  void move(std::string_view id, const Move& to);
  /// They act until they are replaced. `forcesOfRows` makes them.
  void setForces(UserForces forces) { forces_ = std::move(forces); }
  void resetCollisions();
  void restore(const Params& params, const FlockState& state);

  /// Raises the capacity, if that is less.
  void reserve(std::uint32_t capacity);
  void requireCapacityFor(std::uint64_t count) const;
  [[nodiscard]] std::uint32_t capacity() const { return population_.capacity; }

  [[nodiscard]] std::span<const Boid> boids() const { return population_.ownedBoids(); }
  [[nodiscard]] std::span<const std::uint32_t> ids() const {
    return population_.id.first(population_.owned);
  }
  [[nodiscard]] std::span<const std::uint8_t> species() const {
    return population_.species.first(population_.owned);
  }
  [[nodiscard]] std::span<const std::uint32_t> collisions() const {
    return population_.collisions.first(population_.owned);
  }

  Inspection inspect(std::uint32_t id);
  NeighborLists neighbors();
  /// Without a radius, it takes the reach.
  Groups groups(std::optional<double> radius);
  [[nodiscard]] Correlation correlation(std::optional<double> radius) const;
  /// The ids of those within the radius, nearest first.
  [[nodiscard]] std::vector<std::uint32_t> near(Vec3 position, double radius) const;

 private:
  /// Drops those that the new parameters have no place for, and returns those that are missing.
  Census shrinkFor(const Params& before);
  void requireIdsFor(std::uint64_t count) const;
  void add(const Census& added, std::optional<Vec3> centre);
  void admitFrom(std::uint32_t first);
};

/// Brings a copy of a flock's parameters up to date after a `move` of this id.
void copyMoved(std::string_view id, const Params& from, Params& to);

}  // namespace flockwork
