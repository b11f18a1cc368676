#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "formats/csv.hpp"

namespace flockwork {

/// Some items, and the distance between each two.
struct Distances {
  static constexpr std::uint32_t kMaxItems = 5000;

  /// From lines of `AvB` and a distance, from three columns, or from a square matrix. Throws
  /// FlockError unless every pair has one distance, of 0 or more.
  static Distances read(const Csv& csv);

  /// The two must differ.
  static std::size_t placeOf(std::size_t a, std::size_t b) {
    return std::max(a, b) * (std::max(a, b) - 1) / 2 + std::min(a, b);
  }

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(names.size()); }
  [[nodiscard]] double between(std::uint32_t a, std::uint32_t b) const {
    return values[placeOf(a, b)];
  }

  /// In the order in which the file first names them.
  std::vector<std::string> names;
  std::vector<double> values;
};

}  // namespace flockwork
