#include "scene/lists.hpp"

#include <algorithm>
#include <array>

#include "core/error.hpp"
#include "scene/values.hpp"

namespace flockwork {

namespace {

constexpr std::array<std::string_view, 3> kShapes{"sphere", "box", "cylinder"};
constexpr std::array<std::string_view, 5> kObstacleKeys{"shape", "center", "radius", "height",
                                                        "size"};

template <class Read>
auto readList(const std::string& key, const Json& value, Limits length, const Read& read) {
  const Json items = readStructure(key, value, Json::value_t::array);
  if (static_cast<double>(items.size()) > length.max) {
    throw FlockError(key + " may have at most " + quote(length.max) + " entries, but has " +
                     quote(items.size()));
  }
  std::vector<decltype(read(key, value))> list;
  list.reserve(items.size());
  for (const Json& item : items)
    list.push_back(read(key + "[" + std::to_string(list.size()) + "]", item));
  return list;
}

Obstacle readObstacle(const std::string& where, const Json& value, std::uint32_t dimensions) {
  Json unread = withKnownKeys(value, kObstacleKeys, where);
  const auto take = [&](const std::string& key) {
    if (!unread.contains(key)) throw FlockError(where + " needs a " + key);
    Json found = unread[key];
    unread.erase(key);
    return found;
  };
  const auto length = [&](const std::string& key) {
    return readNumber(where + "." + key, take(key), kLength);
  };

  const std::size_t shape = readChoice(where + ".shape", take("shape"), kShapes);
  Obstacle obstacle{static_cast<Shape>(shape),
                    readVector(where + ".center", take("center"), kCoordinate, dimensions),
                    {}};
  if (obstacle.shape == Shape::box) {
    obstacle.half = withDepth(readVector(where + ".size", take("size"), kLength, dimensions)) * 0.5;
  } else {
    const double radius = length("radius");
    obstacle.half = {radius, obstacle.shape == Shape::cylinder ? length("height") / 2 : radius,
                     radius};
  }
  if (!unread.empty())
    throw FlockError(where + " is a " + std::string(kShapes[shape]) + ", which has no " +
                     unread.begin().key());
  return obstacle;
}

}  // namespace

std::vector<Obstacle> readObstacles(const std::string& key, const Json& value, Limits length,
                                    std::uint32_t dimensions) {
  return readList(key, value, length, [dimensions](const std::string& where, const Json& item) {
    return readObstacle(where, item, dimensions);
  });
}

Json toJson(std::span<const Obstacle> obstacles) {
  Json list = Json::array();
  for (const Obstacle& obstacle : obstacles) {
    Json item;
    item["shape"] = kShapes[static_cast<std::size_t>(obstacle.shape)];
    item["center"] = toJson(obstacle.center);
    if (obstacle.shape == Shape::box) {
      item["size"] = toJson(obstacle.half * 2);
    } else {
      item["radius"] = obstacle.half.x;
    }
    if (obstacle.shape == Shape::cylinder) item["height"] = 2 * obstacle.half.y;
    list.push_back(std::move(item));
  }
  return list;
}

std::vector<Vec3> readPoints(const std::string& key, const Json& value, Limits length) {
  return readList(key, value, length, [](const std::string& where, const Json& item) {
    return readVector(where, item, kCoordinate, 2);
  });
}

Json toJson(std::span<const Vec3> points) {
  Json list = Json::array();
  for (const Vec3 point : points) list.push_back(toJson(point));
  return list;
}

}  // namespace flockwork
