#include "scene/json_text.hpp"

#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>
#include <rapidjson/stringbuffer.h>

#include <algorithm>
#include <clocale>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <utility>
#include <vector>

#include "flockwork/error.hpp"

// RapidJSON reads the text, since it takes other encodings, comments and trailing commas. The
// values go into nlohmann's type, which writes each number in the fewest digits.
namespace flockwork {

namespace {

constexpr std::size_t kMaxDepth = 16;
constexpr std::size_t kMaxKeysPerObject = 256;
constexpr int kMaxObjects = 2000;

// NOLINTBEGIN(readability-identifier-naming): RapidJSON calls these by name

struct PastedText : rapidjson::StringStream {};

/// Also skips a byte order mark, and the no-break and zero-width spaces that come with pasted text.
void SkipWhitespace(PastedText& text) {
  for (const char* before = nullptr; std::exchange(before, text.src_) != text.src_;) {
    rapidjson::SkipWhitespace<rapidjson::StringStream>(text);
    for (const std::string_view space : {"\xef\xbb\xbf", "\xc2\xa0", "\xe2\x80\x8b"}) {
      if (std::strncmp(text.src_, space.data(), space.size()) == 0) text.src_ += space.size();
    }
  }
}

/// Builds the document, and refuses what the parser would accept but we do not.
class Builder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Builder> {
 public:
  explicit Builder(Json& document) : next_(&document) {}

  bool Null() { return add(nullptr); }
  bool Bool(bool value) { return add(value); }
  bool String(const char* text, std::size_t size, bool /*copy*/) {
    return add(std::string(text, size));
  }

  bool RawNumber(const char* text, std::size_t size, bool /*copy*/) {
    const std::string digits(text, size);
    if (size < 19 && digits.find_first_of(".eE") == std::string::npos)
      return add(std::strtoll(digits.c_str(), nullptr, 10));
    const double number = parseDecimal(digits).value_or(0);
    if (std::isinf(number)) throw FlockError("the number " + quote(digits) + " is too large");
    return add(number);
  }

  bool StartArray() { return add(Json::array()); }
  bool StartObject() {
    if (++objects_ > kMaxObjects)
      throw FlockError("the scene has more than " + std::to_string(kMaxObjects) + " objects");
    return add(Json::object());
  }
  bool EndArray(std::size_t /*size*/) { return close(); }
  bool EndObject(std::size_t /*size*/) { return close(); }

  bool Key(const char* text, std::size_t size, bool /*copy*/) {
    const std::string key(text, size);
    Json& object = *open_.back();
    if (object.contains(key)) throw FlockError("the key " + quote(key) + " is given twice");
    if (object.size() == kMaxKeysPerObject) {
      throw FlockError("an object in the scene has more than " + std::to_string(kMaxKeysPerObject) +
                       " keys");
    }
    next_ = &object[key];
    return true;
  }

 private:
  bool add(Json value) {
    if (open_.size() > kMaxDepth)
      throw FlockError("the scene is nested more than " + std::to_string(kMaxDepth) +
                       " levels deep");
    if (!open_.empty() && open_.back()->is_array()) next_ = &open_.back()->emplace_back();
    *next_ = std::move(value);
    if (next_->is_structured()) open_.push_back(next_);
    return true;
  }

  bool close() {
    open_.pop_back();
    return true;
  }

  Json* next_;
  std::vector<Json*> open_;
  int objects_ = 0;
};

// NOLINTEND(readability-identifier-naming)

std::string shortened(std::string text, std::size_t most) {
  if (text.size() <= most) return text;
  const auto continuesCharacter = [](char byte) {
    return (static_cast<unsigned char>(byte) & 0xc0) == 0x80;
  };
  while (most > 0 && continuesCharacter(text[most])) --most;
  return text.substr(0, most) + "...";
}

[[noreturn]] void rejectSyntax(std::string_view text, const rapidjson::ParseResult& fault) {
  const std::string_view before = text.substr(0, fault.Offset());
  const std::string_view rest = text.substr(before.size());
  const bool isInComment = fault.Code() == rapidjson::kParseErrorUnspecificSyntaxError;
  std::string message =
      "the scene is not valid JSON at line " + std::to_string(std::ranges::count(before, '\n') + 1);
  if (!rest.empty()) message += ", before " + quote(rest.substr(0, rest.find_first_of("\r\n")));
  throw FlockError(message + ". " +
                   (isInComment && rest.empty() ? "A /* comment is never closed."
                                                : rapidjson::GetParseError_En(fault.Code())));
}

}  // namespace

std::string asText(std::string bytes, const std::string& name) {
  using namespace rapidjson;
  MemoryStream stream(bytes.data(), bytes.size());
  AutoUTFInputStream<unsigned, MemoryStream> letters(stream);
  bool hasZero = false;
  if (letters.GetType() != kUTF8) {
    StringBuffer utf8;
    while (letters.Peek() != 0) {
      if (!Transcoder<AutoUTF<unsigned>, UTF8<>>::Transcode(letters, utf8))
        throw FlockError(name + " is not text: it is broken UTF-16 or UTF-32");
    }
    hasZero = stream.Tell() < bytes.size();
    bytes.assign(utf8.GetString(), utf8.GetSize());
  }
  // A parser would take it for the end, and lose the rest without a word.
  if (hasZero || bytes.find('\0') != std::string::npos)
    throw FlockError(name + " is not text: it has a zero byte");
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    if (bytes[at] == '\r' && bytes[at + 1] != '\n') bytes[at] = '\n';
  }
  return bytes;
}

Json parseJson(std::string_view text) {
  if (text.size() > kMaxSceneBytes) {
    throw FlockError("the scene is " + std::to_string(text.size()) + " bytes long; the limit is " +
                     std::to_string(kMaxSceneBytes));
  }
  // The parser ends a // comment only at a line feed.
  const std::string utf8 = asText(std::string(text), "the scene");

  using namespace rapidjson;
  constexpr unsigned kFlags = kParseCommentsFlag | kParseTrailingCommasFlag |
                              kParseValidateEncodingFlag | kParseNumbersAsStringsFlag;
  Json document;
  Builder builder(document);
  // The check of an encoding reads on past a character that is cut short.
  const std::string padded = utf8 + std::string(4, '\0');
  PastedText stream{padded.c_str()};
  if (const ParseResult result = Reader().Parse<kFlags>(stream, builder); result.IsError())
    rejectSyntax(utf8, result);
  return document;
}

std::optional<double> parseDecimal(std::string text) {
  // strtod alone would also take hexadecimal, "nan" and "inf".
  if (text.find_first_not_of("0123456789+-.eE \t") != std::string::npos) return std::nullopt;
  // It follows the locale of whatever program this is a part of.
  // NOLINTNEXTLINE(concurrency-mt-unsafe): only setlocale changes it
  std::ranges::replace(text, '.', *std::localeconv()->decimal_point);
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  const auto used = static_cast<std::size_t>(end - text.c_str());
  if (used == 0 || text.find_first_not_of(" \t", used) != std::string::npos) return std::nullopt;
  return number;
}

std::string quote(const Json& value) {
  // JSON has no NaN or Infinity, so the library sends them as text.
  if (value == "NaN" || value == "Infinity" || value == "-Infinity")
    return value.get<std::string>();
  if (value.is_number_float()) {
    const auto number = value.get<double>();
    if (std::isnan(number)) return "NaN";
    if (std::isinf(number)) return number > 0 ? "Infinity" : "-Infinity";
    if (number == std::floor(number) && std::abs(number) < 1e15)
      return std::to_string(static_cast<std::int64_t>(number));
  }
  return shortened(value.dump(-1, ' ', false, Json::error_handler_t::replace), 60);
}

}  // namespace flockwork
