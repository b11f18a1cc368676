#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace flockwork {

/// A table as people save it: with commas, semicolons, tabs, bars or spaces between its cells.
/// Whatever is wrong with it throws a FlockError that says where.
class Csv {
 public:
  static constexpr std::size_t kMaxBytes = 1'000'000'000;

  struct Row {
    /// From 1.
    std::size_t line;
    /// Without their quotes and the spaces around them. The last is not empty.
    std::span<const std::string_view> cells;

    /// Empty past the last.
    std::string_view operator[](std::size_t column) const {
      return column < cells.size() ? cells[column] : "";
    }
    /// A comment after a #, or a sentence on its own.
    [[nodiscard]] bool isNote() const;
    /// The column counts from 0.
    [[noreturn]] void reject(std::size_t column, const std::string& fault) const;
  };

  explicit Csv(std::string bytes);

  /// Passes over the rows that are empty. It stops once `use` returns false.
  void forEachRow(const std::function<bool(const Row&)>& use) const;

  /// With either decimal mark.
  static std::optional<double> numberIn(std::string_view cell);
  static bool isNumber(std::string_view cell) { return numberIn(cell).has_value(); }
  /// Messages call it `name`.
  [[nodiscard]] double numberAt(const Row& row, std::size_t column, std::string_view name) const;

 private:
  void findSeparator();
  void findDecimalMark();

  std::string text_;
  char separator_ = ',';
  bool hasDecimalCommas_ = false;
};

/// Adds a cell and a comma. The number has the fewest digits that read back to the same bits.
void appendCell(std::string& line, double number);

/// A spreadsheet takes it as text, even if it looks like a formula.
std::string textCell(std::string_view text);
/// Undoes that, for a cell that has been read.
std::string_view textIn(std::string_view cell);

}  // namespace flockwork
