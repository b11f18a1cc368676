#pragma once

#include <cstdint>

#include "core/buffer.hpp"
#include "core/vec3.hpp"

namespace flockwork {

/// The 9 numbers that a frame holds for each boid.
struct Boid {
  Vec3 position, velocity, home;
};
static_assert(sizeof(Boid) == 9 * sizeof(double));

/// The boids that one process steps, followed by its ghosts: copies of boids that another process
/// owns, which are seen but not moved. Each of the two parts is in ascending order of id.
struct Population {
  explicit Population(std::uint32_t capacity)
      : capacity(capacity),
        boids(capacity),
        ids(capacity),
        collisions(capacity),
        touching(capacity) {}

  [[nodiscard]] std::uint32_t size() const { return owned + ghosts; }

  /// Stores a boid that has not collided yet.
  void put(std::uint32_t index, std::uint32_t id, const Boid& boid) {
    boids[index] = boid;
    ids[index] = id;
    collisions[index] = 0;
    touching[index] = 0;
  }

  /// Counts a collision when a contact begins.
  void noteContact(std::uint32_t index, bool isTouching) {
    if (isTouching && touching[index] == 0) ++collisions[index];
    touching[index] = isTouching ? 1 : 0;
  }

  std::uint32_t capacity;
  std::uint32_t owned = 0;
  std::uint32_t ghosts = 0;
  Buffer<Boid> boids;
  Buffer<std::uint32_t> ids;
  Buffer<std::uint32_t> collisions;
  /// 1 if the boid is still at what it last hit, so that a lasting contact counts once.
  Buffer<std::uint8_t> touching;
};

}  // namespace flockwork
