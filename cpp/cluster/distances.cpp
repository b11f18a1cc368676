#include "cluster/distances.hpp"

#include <cmath>
#include <limits>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "flockwork/error.hpp"
#include "scene/json_text.hpp"

namespace flockwork {

namespace {

using Cells = std::span<const std::string_view>;

constexpr const char* kForms =
    "give lines of `AvB` and a distance, lines of two names and a distance, or a square matrix";

/// Gathers the distances, in whatever order they come.
class Pairs {
 public:
  explicit Pairs(const Csv& csv) : csv_(&csv) {}

  [[nodiscard]] bool knows(std::string_view name) const {
    return items_.contains(std::string(textIn(name)));
  }
  [[nodiscard]] std::uint32_t size() const { return found_.size(); }

  /// A new name becomes a new item.
  std::uint32_t itemAt(const Csv::Row& row, std::size_t column, std::string_view name) {
    if (name.empty()) row.reject(column, "the name is empty");
    const auto [entry, isNew] = items_.try_emplace(std::string(textIn(name)), size());
    if (!isNew) return entry->second;
    if (size() == Distances::kMaxItems)
      row.reject(column, quote(name) + " is one item more than the limit of 5000");
    found_.values.resize(found_.values.size() + size(), std::numeric_limits<double>::quiet_NaN());
    found_.names.push_back(entry->first);
    return entry->second;
  }

  void add(std::uint32_t a, std::uint32_t b, const Csv::Row& row, std::size_t column) {
    const auto reject = [&](const std::string& fault) {
      row.reject(column,
                 "the distance between " + pairName(a, b) + " is " + quote(row[column]) + fault);
    };
    if (a == b && !Csv::isNumber(row[column])) return;
    const double distance = csv_->numberAt(row, column, "the distance");
    if (distance < 0) reject(", which is negative");
    if (distance > 1e100) reject(", which is too large");
    if (a == b && distance > 1e-6) reject(", but must be 0; give distances, not similarities");
    if (a == b) return;
    double& value = found_.values[Distances::placeOf(a, b)];
    if (std::abs(value - distance) > 1e-4 * distance + 1e-12)
      reject(", but was " + quote(value) + " before");
    if (std::isnan(value)) value = distance;
  }

  Distances finish() {
    if (size() == 0)
      throw FlockError(std::string("none of its rows ends in a distance; ") + kForms);
    const auto missing =
        std::ranges::count_if(found_.values, [](double v) { return std::isnan(v); });
    for (std::uint32_t a = 0; missing > 0 && a < size(); ++a) {
      for (std::uint32_t b = a + 1; b < size(); ++b) {
        if (!std::isnan(found_.between(a, b))) continue;
        throw FlockError("the distance between " + pairName(a, b) + " is missing" +
                         (missing > 1 ? "; " + quote(missing) + " pairs have none" : ""));
      }
    }
    return std::move(found_);
  }

 private:
  [[nodiscard]] std::string pairName(std::uint32_t a, std::uint32_t b) const {
    return quote(found_.names[a]) + " and " + quote(found_.names[b]);
  }

  const Csv* csv_;
  Distances found_;
  std::unordered_map<std::string, std::uint32_t> items_;
};

/// Of a row of distances: its first cell that is not empty, and one past its last.
struct Layout {
  std::size_t first = 0, end = 0;
};

/// A title or a heading comes first, so this goes by the last of some rows.
Layout layoutOf(const Csv& csv, std::size_t mostRows) {
  Layout layout;
  csv.forEachRow([&](const Csv::Row& row) {
    const std::size_t first =
        std::ranges::find_if_not(row.cells, &std::string_view::empty) - row.cells.begin();
    if (row.cells.size() > first + 1 && Csv::isNumber(row.cells.back()))
      layout = {first, row.cells.size()};
    return --mostRows > 0;
  });
  return layout;
}

/// Passes over a title, a heading and notes.
template <class Use>
void forEachPairRow(const Csv& csv, Layout layout, const Use& use) {
  bool hasBegun = false;
  csv.forEachRow([&](const Csv::Row& row) {
    hasBegun = hasBegun || (row.cells.size() == layout.end && Csv::isNumber(row.cells.back()));
    if (!hasBegun || row.cells.size() <= layout.first + 1 || row.isNote()) return true;
    if (row.cells.size() > layout.end)
      row.reject(layout.end, std::string("there are too many cells; ") + kForms);
    use(row);
    return true;
  });
}

/// Calls `use(a, b)` for each way to read it as `AvB`.
template <class Use>
void forEachSplit(std::string_view cell, const Use& use) {
  for (std::size_t at = cell.find('v', 1); at < cell.size() - 1; at = cell.find('v', at + 1))
    use(cell.substr(0, at), cell.substr(at + 1));
}

/// Names may have a v of their own. A real name is on a line with every other item, so it is a
/// half of more lines than a false one is.
void readJoinedNames(const Csv& csv, Layout layout, Pairs& pairs) {
  constexpr std::size_t kMostHalves = 1'000'000;
  constexpr std::size_t kLongest = 1000;
  std::unordered_map<std::string, std::uint64_t> halves;
  forEachPairRow(csv, layout, [&](const Csv::Row& row) {
    if (row[layout.first].size() > kLongest) row.reject(layout.first, "the names are too long");
    forEachSplit(row[layout.first], [&](std::string_view a, std::string_view b) {
      for (const std::string_view half : {a, b}) ++halves[std::string(half)];
    });
    if (halves.size() > kMostHalves)
      row.reject(layout.first, "there are more items than the limit of 5000");
  });
  forEachPairRow(csv, layout, [&](const Csv::Row& row) {
    const std::string_view cell = row[layout.first];
    std::pair<std::string_view, std::string_view> best;
    std::uint64_t bestScore = 0;
    bool isTied = false;
    forEachSplit(cell, [&](std::string_view a, std::string_view b) {
      const std::uint64_t score = 4 * std::min(halves[std::string(a)], halves[std::string(b)]) +
                                  (pairs.knows(a) ? 1 : 0) + (pairs.knows(b) ? 1 : 0);
      isTied = score == bestScore || (isTied && score < bestScore);
      if (score > bestScore) best = {a, b};
      bestScore = std::max(score, bestScore);
    });
    if (bestScore == 0) row.reject(layout.first, quote(cell) + " is not two names; " + kForms);
    if (isTied)
      row.reject(layout.first, quote(cell) + " can be split at more than one v; use three columns");
    const std::uint32_t a = pairs.itemAt(row, layout.first, best.first);
    pairs.add(a, pairs.itemAt(row, layout.first, best.second), row, layout.first + 1);
  });
}

void readThreeColumns(const Csv& csv, Layout layout, Pairs& pairs) {
  const std::size_t first = layout.first;
  forEachPairRow(csv, layout, [&](const Csv::Row& row) {
    const std::uint32_t a = pairs.itemAt(row, first, row[first]);
    pairs.add(a, pairs.itemAt(row, first + 1, row[first + 1]), row, first + 2);
  });
}

/// With names above its columns, before its rows, or both. Either triangle may be empty.
class Matrix {
 public:
  Matrix(const Csv& csv, Pairs& pairs)
      : csv_(&csv), pairs_(&pairs), layout_(layoutOf(csv, Distances::kMaxItems + 200)) {
    std::size_t rows = 0;
    bool hasRowNames = false;
    csv.forEachRow([&](const Csv::Row& row) {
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
                                             quote(pairs_->size()) + " items; " + kForms);
      const std::uint32_t item = isNamed ? pairs_->itemAt(row, layout_.first, name) : rows++;
      for (std::size_t column = firstColumn_; column < row.cells.size(); ++column) {
        if (!row[column].empty())
          pairs_->add(item, static_cast<std::uint32_t>(column - firstColumn_), row, column);
      }
    });
  }

 private:
  template <class Use>
  void withTopRow(const Use& use) const {
    csv_->forEachRow([&](const Csv::Row& row) {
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
    csv_->forEachRow([&](const Csv::Row& row) {
      if (row.line >= top_ + (isHeaded ? 1 : 0) && row.cells.size() > layout_.first + 1 &&
          !row.isNote())
        use(row);
      return true;
    });
  }

  /// They are the heading's, or else the rows'. Returns whether there is a heading.
  bool readColumnNames() {
    const auto addName = [&](const Csv::Row& row, std::size_t column) {
      const std::uint32_t before = pairs_->size();
      if (pairs_->itemAt(row, column, row[column]) < before)
        row.reject(column, "the name " + quote(row[column]) + " is given twice; " + kForms);
    };
    bool isHeaded = false;
    withTopRow([&](const Csv::Row& row) {
      const bool lacksCorner = row.cells.size() < layout_.end;
      // The first row of distances would begin with a 0.
      const bool beginsWithZero = parseDecimal(std::string(row[firstColumn_])) == 0.0;
      isHeaded = lacksCorner || row[layout_.first].empty() || !beginsWithZero;
      isHeaded = isHeaded && !(Csv::isNumber(row.cells.back()) && row[firstColumn_].empty());
      for (std::size_t column = lacksCorner ? layout_.first : firstColumn_;
           isHeaded && column < row.cells.size(); ++column)
        addName(row, column);
    });
    // Some programs respell a heading. A wrong order would still show on the diagonal.
    bool differ = !isHeaded;
    if (isHeaded && firstColumn_ > layout_.first)
      forEachDistanceRow(true, [&](const Csv::Row& row) {
        differ = differ || !pairs_->knows(row[layout_.first]);
      });
    if (!differ) return true;
    *pairs_ = Pairs(*csv_);
    forEachDistanceRow(isHeaded, [&](const Csv::Row& row) { addName(row, layout_.first); });
    return isHeaded;
  }

  const Csv* csv_;
  Pairs* pairs_;
  Layout layout_;
  /// The line of the heading, or else of the first row.
  std::size_t top_ = 0;
  std::size_t firstColumn_ = 0;
};

/// Its rows have three cells, as pairs do, but the first begins with a 0 and the second ends in
/// one.
bool isMatrixOfTwo(const Csv& csv, Layout layout) {
  std::vector<std::pair<bool, bool>> zeros;
  csv.forEachRow([&](const Csv::Row& row) {
    const auto isZero = [&](std::size_t at) { return parseDecimal(std::string(row[at])) == 0.0; };
    if (Csv::isNumber(row[layout.end - 1]) && !row[layout.first].empty())
      zeros.emplace_back(isZero(layout.first + 1), isZero(layout.first + 2));
    return zeros.size() < 3;
  });
  return zeros.size() == 2 && zeros[0].first && zeros[1].second;
}

}  // namespace

Distances Distances::read(const Csv& csv) {
  Pairs pairs(csv);
  const Layout layout = layoutOf(csv, 200);
  const std::size_t width = layout.end - layout.first;
  if (width == 2) {
    readJoinedNames(csv, layout, pairs);
  } else if (width == 3 && !isMatrixOfTwo(csv, layout)) {
    readThreeColumns(csv, layout, pairs);
  } else if (width > 0) {
    Matrix(csv, pairs).read();
  }
  return pairs.finish();
}

}  // namespace flockwork
