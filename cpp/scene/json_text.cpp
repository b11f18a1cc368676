#include "scene/json_text.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/error.hpp"
#include "scene/saved_text.hpp"

namespace flockwork {

namespace {

constexpr int kMaxDepth = 16;
constexpr std::size_t kMaxKeysPerObject = 256;
/// The parser's time grows with the square of this.
constexpr int kMaxObjects = 2000;

/// Watches the parser for what it would accept but we do not.
class StructureCheck {
 public:
  bool operator()(int depth, Json::parse_event_t event, const Json& parsed) {
    if (depth > kMaxDepth)
      throw FlockError("the scene is nested more than " + std::to_string(kMaxDepth) +
                       " levels deep");
    if (event == Json::parse_event_t::object_start) openObject();
    if (event == Json::parse_event_t::object_end) openObjects_.pop_back();
    if (event == Json::parse_event_t::key) addKey(parsed);
    return true;
  }

 private:
  void openObject() {
    if (++objects_ > kMaxObjects)
      throw FlockError("the scene has more than " + std::to_string(kMaxObjects) + " objects");
    openObjects_.emplace_back();
  }

  void addKey(const Json& key) {
    std::vector<std::string>& keys = openObjects_.back();
    const auto& name = key.get_ref<const std::string&>();
    if (std::ranges::find(keys, name) != keys.end())
      throw FlockError("the key " + quote(key) + " is given twice");
    if (keys.size() == kMaxKeysPerObject) {
      throw FlockError("an object in the scene has more than " + std::to_string(kMaxKeysPerObject) +
                       " keys");
    }
    keys.push_back(name);
  }

  std::vector<std::vector<std::string>> openObjects_;
  int objects_ = 0;
};

std::string shortened(std::string text, std::size_t most) {
  if (text.size() <= most) return text;
  const auto continuesCharacter = [](char byte) {
    return (static_cast<unsigned char>(byte) & 0xc0) == 0x80;
  };
  while (most > 0 && continuesCharacter(text[most])) --most;
  return text.substr(0, most) + "...";
}

}  // namespace

Json parseJson(std::string_view text) {
  if (text.size() > kMaxSceneBytes) {
    throw FlockError("the scene is " + std::to_string(text.size()) + " bytes long; the limit is " +
                     std::to_string(kMaxSceneBytes));
  }
  try {
    return Json::parse(asStrictJson(asUtf8(text)), StructureCheck());
  } catch (const Json::exception& error) {
    // Drops the library's "[json.exception...]" tag, and any bytes that are not text.
    std::string message = error.what();
    message.erase(0, message.find(' ') + 1);
    std::ranges::replace_if(
        message, [](char byte) { return static_cast<unsigned char>(byte) > 126; }, '?');
    throw FlockError("the scene is not valid JSON: " + shortened(message, 240));
  }
}

std::string quote(const Json& value) {
  // JSON has no NaN or Infinity, so the library sends them as text.
  if (value == "NaN" || value == "Infinity" || value == "-Infinity")
    return value.get<std::string>();
  if (value.is_number_float()) {
    const auto number = value.get<double>();
    if (number == std::floor(number) && std::abs(number) < 1e15)
      return std::to_string(static_cast<std::int64_t>(number));
  }
  return shortened(value.dump(-1, ' ', false, Json::error_handler_t::replace), 60);
}

}  // namespace flockwork
