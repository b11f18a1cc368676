#pragma once

#include <cstddef>
#include <string_view>

#include "cluster/pairs.hpp"

namespace flockwork {

/// Of a row of distances: its first cell that is not empty, and one past its last.
struct Layout {
  std::size_t first = 0, end = 0;

  /// A title or a heading comes first, so this goes by the last of some rows.
  static Layout of(const Csv& csv, std::size_t mostRows);
};

/// Empty, or what R and NumPy write for no value.
bool isBlank(std::string_view cell);

/// Reads a square of numbers with 0 along its diagonal, or returns false. Its items have the names
/// in the row above it, or else the numbers from 0.
bool readBareMatrix(const Csv& csv, Pairs& pairs);

/// Reads a matrix with names before its rows, above its columns, or both.
void readNamedMatrix(const Csv& csv, Pairs& pairs);

}  // namespace flockwork
