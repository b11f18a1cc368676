#pragma once

#include <emscripten/val.h>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/step/measure.hpp"
#include "flockwork/influence.hpp"
#include "flockwork/measures.hpp"
#include "flockwork/obstacle.hpp"

// To and from plain JavaScript values. Embind's own value types would stay in the lean engine, and
// make its script longer too.
namespace flockwork {

/// A typed array of `Number` that looks into the module's memory.
template <class Number, class Items>
emscripten::val viewOf(const Items& items) {
  const std::span bytes = std::as_bytes(std::span(items));
  return emscripten::val(emscripten::typed_memory_view(
      bytes.size() / sizeof(Number), reinterpret_cast<const Number*>(bytes.data())));
}

template <class Number, class Items>
emscripten::val copyOf(const Items& items) {
  return viewOf<Number>(items).template call<emscripten::val>("slice");
}

/// From a typed array of `Number`.
template <class Number, class Item = Number>
std::vector<Item> itemsOf(const emscripten::val& array) {
  // NOLINTNEXTLINE(bugprone-sizeof-expression): an item may be one number
  std::vector<Item> items(array["length"].as<std::size_t>() / (sizeof(Item) / sizeof(Number)));
  viewOf<Number>(items).template call<void>("set", array);
  return items;
}

inline Vec3 vectorOf(const emscripten::val& list) {
  return {list[0].as<double>(), list[1].as<double>(), list[2].as<double>()};
}

inline std::optional<Vec3> optionalVectorOf(const emscripten::val& list) {
  return list.isUndefined() ? std::nullopt : std::optional(vectorOf(list));
}

inline std::optional<double> optionalNumberOf(const emscripten::val& number) {
  return number.isUndefined() ? std::nullopt : std::optional(number.as<double>());
}

inline Move moveOf(const emscripten::val& place) {
  Move move{.position = optionalVectorOf(place["position"]),
            .velocity = optionalVectorOf(place["velocity"])};
  if (const emscripten::val turn = place["rotation"]; !turn.isUndefined()) {
    const auto [x, y, z] = vectorOf(turn);
    move.rotation = {x, y, z, turn[3].as<double>()};
  }
  return move;
}

inline emscripten::val toJs(const Vec3& vector) {
  return emscripten::val::array(std::vector{vector.x, vector.y, vector.z});
}

/// The move that takes it where it is.
inline emscripten::val moveTo(const Influence& influence) {
  const bool isWind = influence.kind == InfluenceKind::wind;
  emscripten::val place = emscripten::val::object();
  place.set(isWind ? "velocity" : "position",
            toJs(isWind ? influence.velocity : influence.position));
  return place;
}

inline emscripten::val moveTo(const Obstacle& obstacle) {
  const auto [x, y, z, w] = obstacle.rotation;
  emscripten::val place = emscripten::val::object();
  place.set("position", toJs(obstacle.center));
  place.set("rotation", emscripten::val::array(std::vector{x, y, z, w}));
  return place;
}

inline emscripten::val toJs(const Mesh& mesh) {
  emscripten::val object = emscripten::val::object();
  object.set("vertices", copyOf<float>(mesh.vertices()));
  object.set("triangles", copyOf<std::uint32_t>(mesh.triangles()));
  return object;
}

inline emscripten::val toJs(const Metrics& metrics) {
  emscripten::val object = emscripten::val::object();
  for (const Measure& measure : kMeasures) object.set(measure.name, metrics.*measure.value);
  return object;
}

inline emscripten::val toJs(const Inspection& inspection) {
  using emscripten::val;
  val rays = val::array();
  for (const Sightline& sightline : inspection.rays) {
    val ray = val::object();
    ray.set("offset", toJs(sightline.offset));
    ray.set("hit", sightline.hit);
    rays.call<void>("push", ray);
  }
  val forces = val::object();
  for (const Force& force : inspection.forces)
    forces.set(std::string(force.rule), toJs(force.acceleration));
  val object = val::object();
  object.set("neighbors", val::array(inspection.neighbors));
  object.set("rays", rays);
  object.set("warners", val::array(inspection.warners));
  object.set("reach", inspection.reach);
  object.set("forces", forces);
  return object;
}

}  // namespace flockwork
