#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace flockwork {

using Json = nlohmann::ordered_json;

inline constexpr std::size_t kMaxSceneBytes = 4 << 20;

/// As UTF-8 in which each line ends in a line feed, from UTF-16 or UTF-32 too. Other bytes are
/// taken as they are. An error calls them `name`.
std::string asText(std::string bytes, const std::string& name);

/// Parses JSON as people save it. Throws FlockError, with the line, if it is broken, repeats
/// a key, or is past the limits of size and nesting.
Json parseJson(std::string_view text);

/// The number that a text spells out in decimal digits, with a point in any locale.
std::optional<double> parseDecimal(std::string text);

/// A value as an error message shows it: cut short if it is long.
std::string quote(const Json& value);

}  // namespace flockwork
