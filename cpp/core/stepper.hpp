#pragma once

#include <cstdint>

#include "core/avoidance.hpp"
#include "core/buffer.hpp"
#include "core/flocking.hpp"
#include "core/motion.hpp"
#include "core/neighbor_search.hpp"

namespace flockwork {

/// One step of the boids, and all the working memory for it. Nothing carries over between steps.
class Stepper {
 public:
  Stepper(std::uint32_t capacity, Executor& executor)
      : search_(capacity, executor), steering_(capacity), threats_(capacity) {}

  void advance(const Moment& moment, Population& population) {
    steer(moment, population);
    avoid(moment, population);
    travel(moment, population);
  }

  // The three phases of that, for a caller that times them.
  void steer(const Moment& moment, const Population& population) {
    steerByNeighbors(moment, population, search_, steering_.data());
  }
  void avoid(const Moment& moment, const Population& population) {
    lookOut(moment, population, steering_.data());
  }
  void travel(const Moment& moment, Population& population) {
    const Threat* const threats = avoidsObstacles(moment) ? threats_.data() : nullptr;
    move(moment, population, steering_.data(), threats, search_.executor());
  }

  /// Casts rays, and adds warnings to `steering`. Returns each boid's threat, or null for none.
  const Threat* lookOut(const Moment& moment, const Population& population, Steering* steering) {
    if (!avoidsObstacles(moment)) return nullptr;
    lookForThreats(moment, population, search_.executor(), threats_.data());
    passWarnings(moment, population, threats_.data(), search_, steering);
    return threats_.data();
  }

  NeighborSearch& search() { return search_; }

 private:
  NeighborSearch search_;
  Buffer<Steering> steering_;
  Buffer<Threat> threats_;
};

}  // namespace flockwork
