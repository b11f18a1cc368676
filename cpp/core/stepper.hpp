#pragma once

#include <cstdint>
#include <functional>
#include <utility>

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

  /// Steers and avoids, which only reads the boids. Returns false if `isOver` cut that short. The
  /// next call then goes on from there, unless `forget` was called because the input changed.
  bool decide(const Moment& moment, const Population& population,
              const std::function<bool()>* isOver = nullptr) {
    const Unfinished was = std::exchange(unfinished_, Unfinished::steering);
    if (was != Unfinished::avoiding &&
        !steer(moment, population, {isOver, was == Unfinished::steering}))
      return false;
    unfinished_ = Unfinished::avoiding;
    if (!avoid(moment, population, steering_.data(), {isOver, was == Unfinished::avoiding}))
      return false;
    forget();
    return true;
  }

  void forget() { unfinished_ = Unfinished::nothing; }

  bool steer(const Moment& moment, const Population& population, Slice slice = {}) {
    return steerByNeighbors(moment, population, search_, steering_.data(), slice);
  }

  /// Casts rays, and adds warnings to `steering`.
  bool avoid(const Moment& moment, const Population& population, Steering* steering,
             Slice slice = {}) {
    if (!avoidsObstacles(moment)) return true;
    if (!slice.resumes) lookForThreats(moment, population, search_.executor(), threats_.data());
    return passWarnings(moment, population, threats_.data(), search_, steering, slice);
  }

  /// Moves the boids as was decided.
  void travel(const Moment& moment, Population& population) {
    move(moment, population, steering_.data(), avoidsObstacles(moment) ? threats() : nullptr,
         search_.executor());
  }

  [[nodiscard]] Steering* steering() { return steering_.data(); }
  [[nodiscard]] const Threat* threats() const { return threats_.data(); }
  [[nodiscard]] Executor& executor() const { return search_.executor(); }

  /// For other searches. One that is unfinished can go on after them.
  NeighborSearch& search() { return search_; }

 private:
  enum class Unfinished : std::uint8_t { nothing, steering, avoiding };

  NeighborSearch search_;
  Buffer<Steering> steering_;
  Buffer<Threat> threats_;
  Unfinished unfinished_ = Unfinished::nothing;
};

}  // namespace flockwork
