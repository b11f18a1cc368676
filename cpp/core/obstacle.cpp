#include "core/obstacle.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace flockwork {

namespace {

constexpr double kForever = std::numeric_limits<double>::infinity();
constexpr Passage kAlways{-kForever, kForever};
constexpr Passage kNever{kForever, -kForever};

Vec3 horizontal(Vec3 vector) { return {vector.x, 0, vector.z}; }

Passage overlap(Passage a, Passage b) {
  return {std::max(a.enter, b.enter), std::min(a.exit, b.exit)};
}

Passage throughSlab(double from, double direction, double half) {
  if (direction == 0) return std::abs(from) <= half ? kAlways : kNever;
  const double side = std::copysign(half, direction);
  return {(-side - from) / direction, (side - from) / direction};
}

Passage throughBall(Vec3 from, Vec3 direction, double radius) {
  const double pace = lengthSquared(direction);
  if (pace < 1e-200) return lengthSquared(from) <= radius * radius ? kAlways : kNever;
  const double nearest = -dot(from, direction) / pace;
  const double room = radius * radius - lengthSquared(from + direction * nearest);
  if (room < 0) return kNever;
  const double halfChord = std::sqrt(room / pace);
  return {nearest - halfChord, nearest + halfChord};
}

}  // namespace

bool Obstacle::contains(Vec3 point, double margin) const {
  const Passage standing = passage({point, {}, 0}, margin);
  return standing.enter < standing.exit;
}

Passage Obstacle::passage(const Ray& ray, double margin) const {
  const Vec3 from = ray.origin - center;
  if (shape == Shape::sphere) return throughBall(from, ray.direction, half.x + margin);
  const Passage height = throughSlab(from.y, ray.direction.y, half.y + margin);
  if (shape == Shape::cylinder)
    return overlap(height,
                   throughBall(horizontal(from), horizontal(ray.direction), half.x + margin));
  return overlap(height, overlap(throughSlab(from.x, ray.direction.x, half.x + margin),
                                 throughSlab(from.z, ray.direction.z, half.z + margin)));
}

Vec3 Obstacle::normalAt(Vec3 point) const {
  const Vec3 from = point - center;
  if (shape == Shape::sphere) return unit(from);
  const Vec3 beyond =
      perAxis([](double at, double side) { return std::abs(at) - side; }, from, half);
  const Vec3 cap{0, std::copysign(1.0, from.y), 0};
  if (shape == Shape::cylinder)
    return beyond.y > length(horizontal(from)) - half.x ? cap : unit(horizontal(from));
  if (beyond.y > std::max(beyond.x, beyond.z)) return cap;
  return beyond.x > beyond.z ? Vec3{std::copysign(1.0, from.x), 0, 0}
                             : Vec3{0, 0, std::copysign(1.0, from.z)};
}

}  // namespace flockwork
