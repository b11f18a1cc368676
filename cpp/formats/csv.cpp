#include "formats/csv.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <iomanip>
#include <limits>
#include <sstream>
#include <utility>
#include <vector>

#define CSV_IO_NO_THREAD
#include <csv.h>

#include "flockwork/error.hpp"
#include "scene/json_text.hpp"

// Fast C++ CSV Parser finds the cells and takes off their quotes. Its reader is not used, because
// that needs the separator and the number of columns when it is compiled.
namespace flockwork {

namespace {

constexpr std::size_t kSampledRows = 200;
constexpr std::size_t kMaxColumns = 20'000;
constexpr std::string_view kSeparators = "\t;|,";

template <char kSeparator>
using Quoting = io::double_quote_escape<kSeparator, '"'>;

const char* endOfCell(const char* cell, char separator) {
  switch (separator) {
    case ',':
      return Quoting<','>::find_next_column_end(cell);
    case ';':
      return Quoting<';'>::find_next_column_end(cell);
    case '\t':
      return Quoting<'\t'>::find_next_column_end(cell);
    case '|':
      return Quoting<'|'>::find_next_column_end(cell);
    default:
      return Quoting<' '>::find_next_column_end(cell);
  }
}

std::string_view trimmed(std::string_view cell) {
  for (std::size_t before = 0; std::exchange(before, cell.size()) != cell.size();) {
    for (const std::string_view space : {" ", "\t", "\xc2\xa0"}) {
      if (cell.starts_with(space)) cell.remove_prefix(space.size());
      if (cell.ends_with(space)) cell.remove_suffix(space.size());
    }
  }
  return cell;
}

/// The cells point into `record`, which loses its quotes.
void splitRecord(std::string& record, char separator, std::vector<std::string_view>& cells) {
  cells.clear();
  for (std::size_t at = 0; at < record.size() && cells.size() <= kMaxColumns;) {
    const std::string_view whole(&record[at], endOfCell(&record[at], separator));
    const std::string_view cell = trimmed(whole);
    char* begin = &record[at] + (cell.data() - whole.data());
    char* end = begin + cell.size();
    Quoting<','>::unescape(begin, end);
    if (separator != ' ' || !cell.empty()) cells.push_back(trimmed({begin, end}));
    at += whole.size() + 1;
  }
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
}

/// As "1,234" is, with that mark.
bool mayBeThousands(std::string_view cell, char mark) {
  if (cell.starts_with('-')) cell.remove_prefix(1);
  const std::size_t at = cell.find(mark);
  return at >= 1 && at <= 3 && cell[0] != '0' && cell.size() == at + 4 &&
         cell.find_first_of("eE") == std::string::npos;
}

bool isLikeFormula(std::string_view text) {
  const std::size_t first = text.find_first_not_of(' ');
  return first != std::string::npos && text.find_first_of("=+-@") == first;
}

}  // namespace

bool Csv::Row::isNote() const {
  const std::string_view first = cells[0];
  // Not #DIV/0!, nor numbers with the wrong separator between them.
  if (first == "#" || first.starts_with("# ")) return true;
  return cells.size() == 1 && first.find_first_of("0123456789+-.") != 0 &&
         (first.starts_with('#') || first.find(' ') != std::string::npos);
}

void Csv::Row::reject(std::size_t column, const std::string& fault) const {
  throw FlockError("line " + std::to_string(line) + ", column " + std::to_string(column + 1) +
                   ": " + fault);
}

Csv::Csv(std::string bytes) {
  if (bytes.size() > kMaxBytes) throw FlockError("it is longer than the limit of 1 GB");
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xd0\xcf\x11\xe0"))
    throw FlockError("it is a workbook or an archive, not text; save the sheet as CSV");
  text_ = asText(std::move(bytes), "it");
  if (text_.starts_with("\xef\xbb\xbf")) text_.erase(0, 3);
  std::erase(text_, '\r');
  findSeparator();
  findDecimalMark();
}

// A title may hold any of them, so it takes one that most rows have. Decimals may have commas too.
void Csv::findSeparator() {
  if (text_.starts_with("sep=") && kSeparators.find(text_[4]) != std::string::npos) {
    separator_ = text_[4];
    text_.erase(0, 5);
    return;
  }
  for (const char separator : kSeparators) {
    separator_ = separator;
    std::size_t rows = 0;
    std::size_t split = 0;
    bool splitsNumber = false;
    forEachRow([&](const Row& row) {
      split += row.cells.size() > 1 ? 1 : 0;
      splitsNumber =
          splitsNumber || (row.cells.size() > 1 && std::ranges::any_of(row.cells, isNumber));
      return ++rows < kSampledRows;
    });
    if (splitsNumber && 3 * split >= rows) return;
  }
  separator_ = ' ';
}

void Csv::findDecimalMark() {
  std::size_t rows = 0;
  bool hasPoints = false;
  forEachRow([&](const Row& row) {
    for (const std::string_view cell : row.cells) {
      hasPoints = hasPoints || (cell.find('.') != std::string::npos && isNumber(cell));
      hasDecimalCommas_ = hasDecimalCommas_ || (cell.find(',') != std::string::npos &&
                                                !mayBeThousands(cell, ',') && isNumber(cell));
    }
    return ++rows < kSampledRows && !hasDecimalCommas_;
  });
  hasDecimalCommas_ = hasDecimalCommas_ || (separator_ == ';' && !hasPoints);
}

void Csv::forEachRow(const std::function<bool(const Row&)>& use) const {
  std::string record;
  std::vector<std::string_view> cells;
  std::size_t line = 1;
  for (std::size_t at = 0; at < text_.size(); at += record.size() + 1) {
    try {
      record.assign(&text_[at], Quoting<'\n'>::find_next_column_end(&text_[at]));
    } catch (const io::error::escaped_string_not_closed&) {
      throw FlockError("line " + std::to_string(line) + " has a quote that is never closed");
    }
    const std::size_t first = std::exchange(line, line + 1 + std::ranges::count(record, '\n'));
    splitRecord(record, separator_, cells);
    if (cells.size() > kMaxColumns)
      throw FlockError("line " + std::to_string(first) + " has more than 20000 columns");
    if (!cells.empty() && !use({first, cells})) return;
  }
}

std::optional<double> Csv::numberIn(std::string_view cell) {
  constexpr std::string_view kMinus = "\xe2\x88\x92";
  std::string text =
      cell.starts_with(kMinus) ? "-" + std::string(cell.substr(kMinus.size())) : std::string(cell);
  std::ranges::replace(text, ',', '.');
  return parseDecimal(std::move(text));
}

double Csv::numberAt(const Row& row, std::size_t column, std::string_view name) const {
  const std::string_view cell = row[column];
  const auto reject = [&](const std::string& fault) {
    row.reject(column,
               std::string(name) + (cell.empty() ? " is empty" : " is " + quote(cell) + fault));
  };
  const double number = numberIn(cell).value_or(std::numeric_limits<double>::quiet_NaN());
  if (!std::isfinite(number)) reject(", which is not a number");
  if (mayBeThousands(cell, hasDecimalCommas_ ? '.' : ','))
    reject(", which is ambiguous; write no mark between thousands, and one kind of decimal mark");
  return number;
}

void appendCell(std::string& line, double number) {
  std::array<char, 32> digits{};
  char* const end = digits.data() + digits.size();
  // A count is never written as 1e+05.
  const bool isCount = number >= 1 && number < 0x1p53 && number == std::floor(number);
  line.append(digits.data(),
              (isCount ? std::to_chars(digits.data(), end, static_cast<std::uint64_t>(number))
                       : std::to_chars(digits.data(), end, number))
                  .ptr)
      .push_back(',');
}

std::string textCell(std::string_view text) {
  std::string inert = std::string(isLikeFormula(text) ? "'" : "").append(text);
  if (text.find_first_of(",;\"\n\t") == std::string::npos) return inert;
  std::ostringstream cell;
  cell << std::quoted(inert, '"', '"');
  return cell.str();
}

std::string_view textIn(std::string_view cell) {
  return cell.starts_with('\'') && isLikeFormula(cell.substr(1)) ? cell.substr(1) : cell;
}

}  // namespace flockwork
