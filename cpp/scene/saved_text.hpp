#pragma once

#include <string>
#include <string_view>

// Undoes what editors and people do to a JSON file. Lines keep their numbers.
namespace flockwork {

/// From UTF-16 of either byte order, with or without its mark. Other bytes are taken as UTF-8.
std::string asUtf8(std::string_view bytes);

/// With comments, trailing commas and unusual spaces blanked out.
std::string asStrictJson(std::string text);

}  // namespace flockwork
