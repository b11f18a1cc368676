#include "core/obstacle_tree.hpp"

#include <algorithm>
#include <cmath>

#include "core/simd.hpp"

namespace flockwork {

namespace {

Vec3 lowest(Vec3 a, Vec3 b) {
  return perAxis([](double p, double q) { return std::min(p, q); }, a, b);
}
Vec3 highest(Vec3 a, Vec3 b) {
  return perAxis([](double p, double q) { return std::max(p, q); }, a, b);
}

}  // namespace

/// The box that a query looks in.
struct ObstacleTree::Bounds {
  /// Holds both points, with `margin` to spare.
  HWY_INLINE Bounds(Vec3 a, Vec3 b, double margin) {
    const Vec3 middle = (a + b) * 0.5;
    const Vec3 half = perAxis([=](double along) { return std::abs(along) / 2 + margin; }, b - a);
    low = simd::fromVec3(middle - half);
    high = simd::fromVec3(middle + half);
  }

  [[nodiscard]] HWY_INLINE bool touches(const Node& node) const {
    using namespace simd;
    return hn::AllFalse(kFloats, hn::Or(hn::LoadU(kFloats, node.high.data()) < low,
                                        high < hn::LoadU(kFloats, node.low.data())));
  }

  simd::Floats low, high;
};

ObstacleTree::ObstacleTree(const Params& params) : obstacles_(params.obstacles.size()) {
  const std::span obstacles = obstacles_.first(params.obstacles.size());
  std::ranges::copy(params.obstacles, obstacles.begin());
  for (Obstacle& obstacle : obstacles) {
    if (params.dimensions == 3) break;
    obstacle.center.z = 0;
    // Deeper than it is wide, so that its nearest face is never the front or back.
    if (obstacle.shape == Shape::box) obstacle.half.z = obstacle.half.x + obstacle.half.y;
  }
  if (!obstacles.empty()) addNodes(obstacles);
}

void ObstacleTree::addNodes(std::span<Obstacle> obstacles) {
  Vec3 low = obstacles[0].center;
  Vec3 high = low;
  Vec3 lowCenter = low;
  Vec3 highCenter = low;
  for (const Obstacle& obstacle : obstacles) {
    low = lowest(low, obstacle.center - obstacle.half);
    high = highest(high, obstacle.center + obstacle.half);
    lowCenter = lowest(lowCenter, obstacle.center);
    highCenter = highest(highCenter, obstacle.center);
  }
  const std::size_t own = nodes_.size();
  const bool isLeaf = obstacles.size() == 1;
  nodes_.push_back({simd::lanesOf(simd::fromVec3(low)), simd::lanesOf(simd::fromVec3(high)), 0,
                    isLeaf ? obstacles.data() : nullptr});

  if (!isLeaf) {
    const Vec3 spread = highCenter - lowCenter;
    const int wider = spread.y > spread.x ? 1 : 0;
    const int axis = spread.z > spread[wider] ? 2 : wider;
    // Stable, so that every standard library builds the same tree and breaks ties the same way.
    std::ranges::stable_sort(obstacles, {},
                             [axis](const Obstacle& obstacle) { return obstacle.center[axis]; });
    addNodes(obstacles.first(obstacles.size() / 2));
    addNodes(obstacles.subspan(obstacles.size() / 2));
  }
  nodes_[own].next = static_cast<std::uint32_t>(nodes_.size());
}

/// Calls `visit(obstacle)` for each leaf that the bounds touch, until it returns true.
template <class Visit>
HWY_INLINE void ObstacleTree::walk(const Bounds& bounds, const Visit& visit) const {
  const Node* const nodes = nodes_.data();
  for (std::size_t at = 0, end = nodes_.size(); at < end;) {
    const Node& node = nodes[at];
    const bool touched = bounds.touches(node);
    if (touched && node.obstacle != nullptr && visit(*node.obstacle)) return;
    at = touched ? at + 1 : node.next;
  }
}

std::optional<Hit> ObstacleTree::cast(const Ray& ray, double margin) const {
  // The ray's own bounding box is a cheaper test than the ray, and it shrinks with each hit.
  Bounds bounds(ray.origin, ray.at(ray.length), margin);
  std::optional<Hit> first;
  walk(bounds, [&](const Obstacle& obstacle) {
    const auto [enter, exit] = obstacle.passage(ray, margin);
    const double distance = std::max(enter, 0.0);
    if (distance > exit || distance > (first ? first->distance : ray.length)) return false;
    const Vec3 normal = obstacle.normalAt(ray.at(distance));
    if (dot(normal, ray.direction) >= 0) return false;
    first = {distance, normal};
    bounds = {ray.origin, ray.at(distance), margin};
    return false;
  });
  return first;
}

const Obstacle* ObstacleTree::holding(Vec3 point, double margin) const {
  const Obstacle* found = nullptr;
  walk({point, point, margin}, [&](const Obstacle& obstacle) {
    if (obstacle.contains(point, margin)) found = &obstacle;
    return found != nullptr;
  });
  return found;
}

bool ObstacleTree::isNear(Vec3 point, double distance) const {
  bool found = false;
  walk({point, point, distance}, [&](const Obstacle&) { return found = true; });
  return found;
}

}  // namespace flockwork
