#include "cluster/matrix.hpp"

#include <array>
#include <vector>

namespace flockwork {

namespace {

/// A row of numbers loses the blanks at its end. A heading does not, as NA may be a name.
template <class Use>
void forEachMatrixRow(const Csv& csv, const Use& use) {
  csv.forEachRow([&](const Csv::Row& row) {
    std::size_t end = row.cells.size();
    while (end > 1 && isBlank(row[end - 1])) --end;
    const bool isNames = end > 1 && !Csv::isNumber(row[end - 1]);
    return use(isNames ? row : Csv::Row{row.line, row.cells.first(end)});
  });
}

/// With names above its columns, before its rows, or both. Either triangle may be empty.
class Matrix {
 public:
  Matrix(const Csv& csv, Pairs& pairs)
      : csv_(&csv), pairs_(&pairs), layout_(Layout::of(csv, Distances::kMaxItems + 200)) {
    std::size_t rows = 0;
    bool hasRowNames = false;
    forEachMatrixRow(csv, [&](const Csv::Row& row) {
      if (row.cells.size() + 1 < layout_.end || row.cells.size() <= layout_.first + 1) return true;
      if (rows++ == 0) top_ = row.line;
      hasRowNames = hasRowNames || row[layout_.first].empty() ||
                    (rows > 1 && !Csv::isNumber(row[layout_.first]));
      return rows < 3;
    });
    firstColumn_ = layout_.first + (hasRowNames || !hasOnlyColumnNames() ? 1 : 0);
  }

  void read() {
    const bool isHeaded = readColumnNames();
    std::uint32_t rows = 0;
    forEachDistanceRow(isHeaded, [&](const Csv::Row& row) {
      const std::string_view name = row[layout_.first];
      const bool isNamed = firstColumn_ > layout_.first;
      if (row.cells.size() > firstColumn_ + pairs_->size() || rows == pairs_->size())
        row.reject(row.cells.size() - 1, "the matrix is not square, as it names " +
                                             quote(pairs_->size()) + " items; " + kDistanceForms);
      const std::uint32_t item = isNamed ? pairs_->itemAt(row, layout_.first, name) : rows++;
      for (std::size_t column = firstColumn_; column < row.cells.size(); ++column) {
        if (!isBlank(row[column]))
          pairs_->add(item, static_cast<std::uint32_t>(column - firstColumn_), row, column);
      }
    });
  }

 private:
  template <class Use>
  void withTopRow(const Use& use) const {
    forEachMatrixRow(*csv_, [&](const Csv::Row& row) {
      if (row.line == top_) use(row);
      return row.line < top_;
    });
  }

  [[nodiscard]] bool hasOnlyColumnNames() const {
    bool isText = false;
    withTopRow([&](const Csv::Row& row) {
      isText = row.cells.size() == layout_.end && !Csv::isNumber(row.cells.back());
    });
    return isText;
  }

  template <class Use>
  void forEachDistanceRow(bool isHeaded, const Use& use) const {
    forEachMatrixRow(*csv_, [&](const Csv::Row& row) {
      if (row.line >= top_ + (isHeaded ? 1 : 0) && row.cells.size() > layout_.first + 1 &&
          !row.isNote())
        use(row);
      return true;
    });
  }

  /// They are the heading's, or else the rows'. Returns whether there is a heading.
  bool readColumnNames() {
    bool isHeaded = false;
    withTopRow([&](const Csv::Row& row) {
      const bool lacksCorner = row.cells.size() < layout_.end;
      // The first row of distances would begin with a 0.
      const bool beginsWithZero = Csv::numberIn(row[firstColumn_]) == 0.0;
      isHeaded = lacksCorner || row[layout_.first].empty() || !beginsWithZero;
      isHeaded = isHeaded && !(Csv::isNumber(row.cells.back()) && isBlank(row[firstColumn_]));
      for (std::size_t column = lacksCorner ? layout_.first : firstColumn_;
           isHeaded && column < row.cells.size(); ++column)
        pairs_->addItem(row, column, row[column]);
    });
    // Some programs respell a heading. A wrong order would still show on the diagonal.
    bool differ = !isHeaded;
    if (isHeaded && firstColumn_ > layout_.first)
      forEachDistanceRow(true, [&](const Csv::Row& row) {
        differ = differ || !pairs_->knows(row[layout_.first]);
      });
    if (!differ) return true;
    *pairs_ = Pairs(*csv_);
    forEachDistanceRow(isHeaded, [&](const Csv::Row& row) {
      pairs_->addItem(row, layout_.first, row[layout_.first]);
    });
    return isHeaded;
  }

  const Csv* csv_;
  Pairs* pairs_;
  Layout layout_;
  /// The line of the heading, or else of the first row.
  std::size_t top_ = 0;
  std::size_t firstColumn_ = 0;
};

/// The lines of the last `width` rows that begin and end with a number, if they make a square.
std::vector<std::size_t> linesOfSquare(const Csv& csv, std::size_t width) {
  std::vector<std::size_t> lines;
  // A heading may be numbers too, so the diagonal begins in the first such row or in the second.
  std::array<bool, 2> isDiagonal{true, true};
  csv.forEachRow([&](const Csv::Row& row) {
    if (row.cells.size() != width || !Csv::isNumber(row[0]) || !Csv::isNumber(row.cells.back()))
      return true;
    for (std::size_t above = 0; above < 2 && above <= lines.size(); ++above) {
      const double value = Csv::numberIn(row[lines.size() - above]).value_or(1);
      isDiagonal[above] = isDiagonal[above] && std::abs(value) <= Pairs::kAlmostZero;
    }
    lines.push_back(row.line);
    return isDiagonal[0] || isDiagonal[1];
  });
  const std::size_t above = lines.size() - width;
  if (above > 1 || !isDiagonal[above]) return {};
  return {lines.end() - static_cast<std::ptrdiff_t>(width), lines.end()};
}

}  // namespace

bool isBlank(std::string_view cell) {
  return cell.empty() || cell == "NA" || cell == "NaN" || cell == "nan" || cell == "-";
}

Layout Layout::of(const Csv& csv, std::size_t mostRows) {
  Layout layout;
  forEachMatrixRow(csv, [&](const Csv::Row& row) {
    const std::size_t first =
        std::ranges::find_if_not(row.cells, &std::string_view::empty) - row.cells.begin();
    if (row.cells.size() > first + 1 && Csv::isNumber(row.cells.back()))
      layout = {first, row.cells.size()};
    return --mostRows > 0;
  });
  return layout;
}

bool readBareMatrix(const Csv& csv, Pairs& pairs) {
  const std::size_t width = Layout::of(csv, 200).end;
  const std::vector lines = linesOfSquare(csv, width);
  if (lines.empty()) return false;
  std::vector<std::string> names;
  std::uint32_t item = 0;
  csv.forEachRow([&](const Csv::Row& row) {
    // NumPy puts a # before a heading.
    const std::span cells = row.cells.subspan(row[0] == "#" ? 1 : 0);
    if (row.line < lines[0] && cells.size() == width) {
      names.assign(cells.begin(), cells.end());
      if (names[0].starts_with("# ")) names[0].erase(0, 2);
    }
    if (row.line != lines[item]) return true;
    while (pairs.size() < width) {
      const std::uint32_t column = pairs.size();
      pairs.addItem(row, column, names.empty() ? std::to_string(column) : names[column]);
    }
    for (std::uint32_t column = 0; column < width; ++column) {
      if (!isBlank(row[column])) pairs.add(item, column, row, column);
    }
    return ++item < width;
  });
  return true;
}

void readNamedMatrix(const Csv& csv, Pairs& pairs) { Matrix(csv, pairs).read(); }

}  // namespace flockwork
