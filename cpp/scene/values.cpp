#include "scene/values.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "core/error.hpp"

namespace flockwork {

namespace {

std::string fromTo(Limits limits) {
  return "from " + quote(limits.min) + " to " + quote(limits.max);
}

std::optional<double> asNumberWithin(const Json& value, Limits limits) {
  const std::optional<double> number = asNumber(value);
  return number && *number >= limits.min && *number <= limits.max ? number : std::nullopt;
}

/// "1 2 3", "1,2,3" or "[1, 2, 3]" as an array of texts.
Json splitList(const std::string& text) {
  constexpr const char* kSeparators = "[], \t\r\n";
  Json items = Json::array();
  for (std::size_t at = text.find_first_not_of(kSeparators); at != std::string::npos;) {
    const std::size_t end = text.find_first_of(kSeparators, at);
    items.push_back(text.substr(at, end - at));
    at = text.find_first_not_of(kSeparators, end);
  }
  return items;
}

}  // namespace

std::optional<double> asNumber(const Json& value) {
  if (value.is_number()) return value.get<double>();
  if (!value.is_string()) return std::nullopt;
  const auto& text = value.get_ref<const std::string&>();
  // strtod alone would also take hexadecimal, "nan" and "inf".
  if (text.find_first_not_of("0123456789+-.eE \t") != std::string::npos) return std::nullopt;
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  const auto used = static_cast<std::size_t>(end - text.c_str());
  if (used == 0 || text.find_first_not_of(" \t", used) != std::string::npos) return std::nullopt;
  return number;
}

void reject(const std::string& key, const std::string& allowed, const Json& value) {
  throw FlockError(key + " must be " + allowed + ", but is " + quote(value));
}

double readNumber(const std::string& key, const Json& value, Limits limits) {
  const std::optional<double> number = asNumberWithin(value, limits);
  if (!number) reject(key, "a number " + fromTo(limits), value);
  return *number;
}

std::uint32_t readInteger(const std::string& key, const Json& value, Limits limits) {
  const std::optional<double> number = asNumberWithin(value, limits);
  if (!number || *number != std::floor(*number))
    reject(key, "a whole number " + fromTo(limits), value);
  return static_cast<std::uint32_t>(*number);
}

std::size_t readChoice(const std::string& key, const Json& value, Names names) {
  const auto found = value.is_string() ? findName(names, value.get<std::string>()) : std::nullopt;
  if (!found) reject(key, listNames(names), value);
  return *found;
}

Vec3 readVector(const std::string& key, const Json& value, Limits limits,
                std::uint32_t dimensions) {
  const Json items = value.is_string() ? splitList(value.get<std::string>()) : value;
  const auto fail = [&] { reject(key, "[x, y, z], each a number " + fromTo(limits), value); };
  if (!items.is_array() || items.size() < dimensions || items.size() > 3) fail();
  Vec3 vector{};
  for (int axis = 0; axis < static_cast<int>(items.size()); ++axis) {
    const bool unusedZero = axis == static_cast<int>(dimensions) && asNumber(items[axis]) == 0;
    const std::optional<double> number = asNumberWithin(items[axis], limits);
    if (!number && !unusedZero) fail();
    vector[axis] = number.value_or(0);
  }
  return vector;
}

Json readStructure(const std::string& key, const Json& value, Json::value_t type) {
  const std::string allowed = type == Json::value_t::array ? "an array" : "an object";
  if (value.type() == type) return value;
  if (value.is_string()) {
    try {
      Json parsed = parseJson(value.get<std::string>());
      if (parsed.type() == type) return parsed;
    } catch (const FlockError&) {
      reject(key, allowed + " in valid JSON", value);
    }
  }
  reject(key, allowed, value);
}

Json withKnownKeys(const Json& object, Names names, const std::string& where) {
  if (!object.is_object()) reject(where, "an object", object);
  Json known = Json::object();
  for (const auto& [written, value] : object.items()) {
    const auto found = findName(names, written);
    if (!found) {
      throw FlockError("unknown key " + quote(written) + " in " + where + "; did you mean " +
                       quote(nearestName(names, written)) + "?");
    }
    const std::string name(names[*found]);
    if (known.contains(name))
      throw FlockError("the key " + quote(name) + " is given twice in " + where + ", once as " +
                       quote(written));
    known[name] = value;
  }
  return known;
}

Json toJson(Vec3 vector) { return Json::array({vector.x, vector.y, vector.z}); }

}  // namespace flockwork
