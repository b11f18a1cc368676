#include "scene/values.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>
#include <utility>

#include "flockwork/error.hpp"

namespace flockwork {

namespace {

std::string fromTo(Limits limits) {
  return "from " + quote(limits.min) + " to " + quote(limits.max);
}

std::optional<double> asNumberWithin(const Json& value, Limits limits) {
  const std::optional<double> number = asNumber(value);
  return number && *number >= limits.min && *number <= limits.max ? number : std::nullopt;
}

constexpr std::string_view kDigits = "0123456789";

std::size_t leadingDigits(std::string_view text) {
  return std::min(text.find_first_not_of(kDigits), text.size());
}

void requireUnambiguous(const std::string& key, const Json& value, bool isWhole) {
  if (!value.is_string() || !isAmbiguous(value.get_ref<const std::string&>(), isWhole)) return;
  throw FlockError(key + " is " + quote(value) +
                   ", which is ambiguous; write a number with no mark between thousands, and a "
                   "point before its decimals");
}

/// "1 2 3", "1,2,3" or "[1, 2, 3]" as an array of texts. Throws if a comma in it could also be a
/// part of a number, as in "1,5 2" or "1,000,20".
Json splitList(const std::string& key, std::string_view text, std::uint32_t dimensions) {
  constexpr std::string_view kSeparators = "[], \t\r\n";
  Json items = Json::array();
  bool hasBareComma = false;
  bool hasSpacedComma = false;
  bool hasBareSpace = false;
  bool hasThousands = false;
  for (std::size_t end = 0, at = 0;
       (at = text.find_first_not_of(kSeparators, end)) != std::string_view::npos;) {
    const std::string_view gap = text.substr(end, at - end);
    end = text.find_first_of(kSeparators, at);
    const std::string_view item = text.substr(at, end - at);
    const auto commas = std::ranges::count(gap, ',');
    if (commas > (items.empty() ? 0 : 1)) reject(key, "a list with no empty item", text);
    if (gap == "," && leadingDigits(item) > 0) {
      hasBareComma = true;
      hasThousands = hasThousands || leadingDigits(item) == 3;
      // No number starts with 05 or 000.
      hasBareSpace = hasBareSpace || (item[0] == '0' && leadingDigits(item) > 1);
    } else if (!items.empty() && gap != ",") {
      (commas > 0 ? hasSpacedComma : hasBareSpace) = true;
    }
    items.push_back(item);
  }
  if (hasBareComma && (hasBareSpace || (hasSpacedComma && (hasThousands || dimensions == 2)))) {
    throw FlockError(key + " is " + quote(text) +
                     ", which is ambiguous; put the same separator between all its numbers, and a "
                     "point before their decimals");
  }
  return items;
}

/// Some slips are another word for the key, which no count of edits would find.
std::string_view likeliestKey(Names names, std::string_view written) {
  using Slip = std::pair<std::string_view, std::string_view>;
  static constexpr auto kSlips = std::to_array<Slip>({{"position", "center"},
                                                      {"center", "position"},
                                                      {"type", "kind"},
                                                      {"type", "shape"},
                                                      {"direction", "velocity"},
                                                      {"speed", "maxSpeed"},
                                                      {"wind", "influences"},
                                                      {"hunts", "species"}});
  for (const auto& [slip, key] : kSlips) {
    if (slip == written && findName(names, key)) return key;
  }
  return nearestName(names, written);
}

}  // namespace

std::optional<double> asNumber(const Json& value) {
  if (value.is_number()) return value.get<double>();
  if (!value.is_string()) return std::nullopt;
  return parseDecimal(value.get<std::string>());
}

bool isAmbiguous(std::string_view text, bool isWhole) {
  if (text.find_first_not_of("0123456789+-., \t") != std::string_view::npos) return false;
  const std::size_t first = text.find_first_of(kDigits);
  if (first == std::string_view::npos) return false;
  if (text.find(',') != std::string_view::npos) return true;
  text.remove_prefix(first);
  const std::size_t whole = leadingDigits(text);
  return isWhole && text[0] != '0' && whole <= 3 && text.substr(whole).starts_with('.') &&
         leadingDigits(text.substr(whole + 1)) == 3;
}

void reject(const std::string& key, const std::string& allowed, const Json& value) {
  throw FlockError(key + " must be " + allowed + ", but is " + quote(value));
}

double readNumber(const std::string& key, const Json& value, Limits limits) {
  requireUnambiguous(key, value, false);
  const std::optional<double> number = asNumberWithin(value, limits);
  if (!number) reject(key, "a number " + fromTo(limits), value);
  return *number;
}

std::uint32_t readInteger(const std::string& key, const Json& value, Limits limits) {
  requireUnambiguous(key, value, true);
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
  const Json items =
      value.is_string() ? splitList(key, value.get<std::string>(), dimensions) : value;
  const auto fail = [&] { reject(key, "[x, y, z], each a number " + fromTo(limits), value); };
  if (items.is_array() && items.size() == 2 && dimensions == 3)
    reject(key, "[x, y, z] unless dimensions is 2", value);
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

Json readEntries(const std::string& key, const Json& value, Limits length) {
  Json items = readStructure(key, value, Json::value_t::array);
  if (static_cast<double>(items.size()) > length.max) {
    throw FlockError(key + " may have at most " + quote(length.max) + " entries, but has " +
                     quote(items.size()));
  }
  return items;
}

bool readFlag(const std::string& key, const Json& value) {
  static constexpr std::array<std::string_view, 2> kNames{"false", "true"};
  if (value.is_boolean()) return value.get<bool>();
  const auto found = value.is_string() ? findName(kNames, value.get<std::string>()) : std::nullopt;
  if (!found) reject(key, "true or false", value);
  return *found == 1;
}

std::string readName(const std::string& key, const Json& value) {
  constexpr std::size_t kMaxBytes = 100;
  std::string name = value.is_string() ? value.get<std::string>() : "";
  const auto isControl = [](unsigned char byte) { return byte < ' '; };
  if (name.empty() || name.size() > kMaxBytes || std::ranges::any_of(name, isControl))
    reject(key, "a text on one line, of 1 to " + quote(kMaxBytes) + " bytes", value);
  return name;
}

Json withKnownKeys(const Json& object, Names names, const std::string& where) {
  if (!object.is_object()) reject(where, "an object", object);
  Json known = Json::object();
  for (const auto& [written, value] : object.items()) {
    const auto found = findName(names, written);
    if (!found) {
      throw FlockError("unknown key " + quote(written) + " in " + where + "; did you mean " +
                       quote(likeliestKey(names, written)) + "?");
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

Json toJson(std::size_t choice, Names names) {
  return choice < names.size() ? Json(names[choice]) : Json(choice);
}

}  // namespace flockwork
