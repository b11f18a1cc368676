#include "scene/saved_text.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "core/error.hpp"

namespace flockwork {

namespace {

constexpr std::size_t kNone = std::string::npos;

void appendUtf8(std::string& text, std::uint32_t code) {
  constexpr std::array<std::uint32_t, 4> kLeads{0, 0xc0, 0xe0, 0xf0};
  const int extra = (code > 0x7f ? 1 : 0) + (code > 0x7ff ? 1 : 0) + (code > 0xffff ? 1 : 0);
  text += static_cast<char>(kLeads[extra] | code >> (6 * extra));
  for (int part = extra - 1; part >= 0; --part)
    text += static_cast<char>(0x80 | (code >> (6 * part) & 0x3f));
}

/// Where the string that opens at `at` ends.
std::size_t endOfString(std::string_view text, std::size_t at) {
  for (++at; at < text.size() && text[at] != '"'; ++at) at += text[at] == '\\' ? 1 : 0;
  return at + 1;
}

/// The length of the comment or unusual space that `rest` starts with, or 0.
std::size_t lengthToBlank(std::string_view rest) {
  if (rest.starts_with("//")) return std::min(rest.find_first_of("\r\n"), rest.size());
  if (rest.starts_with("/*")) {
    const std::size_t end = rest.find("*/", 2);
    if (end == kNone) throw FlockError("the scene has a /* comment that is never closed");
    return end + 2;
  }
  // A byte order mark, and the no-break and zero-width spaces that come with pasted text.
  for (const std::string_view space : {"\xef\xbb\xbf", "\xc2\xa0", "\xe2\x80\x8b"}) {
    if (rest.starts_with(space)) return space.size();
  }
  return 0;
}

}  // namespace

std::string asUtf8(std::string_view bytes) {
  if (bytes.size() < 2) return std::string(bytes);
  // JSON starts with an ASCII character, so in UTF-16 one of the first two bytes is 0.
  const bool isLittle = bytes.starts_with("\xff\xfe") || bytes[1] == 0;
  if (!isLittle && !bytes.starts_with("\xfe\xff") && bytes[0] != 0) return std::string(bytes);
  const auto unitAt = [&](std::size_t at) {
    const auto byte = [&](bool second) {
      return static_cast<std::uint8_t>(bytes[at + (second ? 1 : 0)]);
    };
    return static_cast<std::uint32_t>(byte(isLittle) << 8 | byte(!isLittle));
  };
  std::string text;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    std::uint32_t code = unitAt(at);
    if (code >> 10 == 0x36 && at + 3 < bytes.size() && unitAt(at + 2) >> 10 == 0x37) {
      at += 2;
      code = 0x10000 + ((code & 0x3ff) << 10 | (unitAt(at) & 0x3ff));
    }
    appendUtf8(text, code);
  }
  return text;
}

std::string asStrictJson(std::string text) {
  std::size_t openComma = kNone;
  char previous = '[';
  for (std::size_t at = 0; at < text.size();) {
    for (char& letter :
         std::span(text).subspan(at, lengthToBlank(std::string_view(text).substr(at))))
      letter = letter == '\n' ? letter : ' ';
    const char letter = text[at];
    // The parser would take it for the end, and lose the rest without a word.
    if (letter == 0) throw FlockError("the scene is not text: it has a zero byte");
    if (std::string_view(" \t\r\n").find(letter) == kNone) {
      if ((letter == ']' || letter == '}') && openComma != kNone) text[openComma] = ' ';
      openComma = letter == ',' && previous != '[' && previous != '{' ? at : kNone;
      previous = letter;
    }
    at = letter == '"' ? endOfString(text, at) : at + 1;
  }
  return text;
}

}  // namespace flockwork
