#include "cluster/distances.hpp"

#include <string_view>
#include <unordered_map>
#include <utility>

#include "cluster/matrix.hpp"

namespace flockwork {

namespace {

/// Passes over a title, a heading and notes.
template <class Use>
void forEachPairRow(const Csv& csv, Layout layout, const Use& use) {
  bool hasBegun = false;
  csv.forEachRow([&](const Csv::Row& row) {
    hasBegun = hasBegun || (row.cells.size() == layout.end && Csv::isNumber(row.cells.back()));
    if (!hasBegun || row.cells.size() <= layout.first + 1 || row.isNote()) return true;
    if (row.cells.size() > layout.end)
      row.reject(layout.end, std::string("there are too many cells; ") + kDistanceForms);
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
    if (bestScore == 0)
      row.reject(layout.first, quote(cell) + " is not two names; " + kDistanceForms);
    if (isTied)
      row.reject(layout.first, quote(cell) + " can be split at more than one v; use three columns");
    const std::uint32_t a = pairs.itemAt(row, layout.first, best.first);
    pairs.add(a, pairs.itemAt(row, layout.first, best.second), row, layout.first + 1);
  });
}

/// The line of a heading such as pandas writes, `level_0,level_1,0` or `0,1,2`, or else 0. Unlike
/// those of a pair, its names are in no other row.
std::size_t lineOfNumberedHeading(const Csv& csv, Layout layout) {
  std::size_t line = 0;
  std::size_t rows = 0;
  std::vector<std::string> names;
  csv.forEachRow([&](const Csv::Row& row) {
    if (row.cells.size() != layout.end || !Csv::isNumber(row.cells.back())) return true;
    const std::span own = row.cells.subspan(layout.first, 2);
    const bool isCounted = own[0] == "0" && own[1] == "1" && row.cells.back() == "2";
    if (rows++ == 0 && (isCounted || row.cells.back() == "0")) {
      names.assign(own.begin(), own.end());
      line = row.line;
    } else if (std::ranges::find_first_of(own, names) != own.end()) {
      line = 0;
    }
    return line > 0;
  });
  return rows > 2 ? line : 0;
}

void readThreeColumns(const Csv& csv, Layout layout, Pairs& pairs) {
  const std::size_t first = layout.first;
  const std::size_t heading = lineOfNumberedHeading(csv, layout);
  forEachPairRow(csv, layout, [&](const Csv::Row& row) {
    if (row.line == heading) return;
    const std::uint32_t a = pairs.itemAt(row, first, row[first]);
    pairs.add(a, pairs.itemAt(row, first + 1, row[first + 1]), row, first + 2);
  });
}

/// pandas and R put a number before each pair. A matrix with four cells in a row has few rows, and
/// no name after its first cell.
bool hasNumberedPairs(const Csv& csv, Layout layout) {
  std::size_t rows = 0;
  bool hasNames = false;
  csv.forEachRow([&](const Csv::Row& row) {
    if (row.cells.size() != layout.end || !Csv::isNumber(row[layout.first])) return true;
    const std::string_view second = row[layout.first + 1];
    hasNames = Csv::isNumber(row.cells.back()) && !isBlank(second) && !Csv::isNumber(second);
    return ++rows <= 4 && !hasNames;
  });
  return hasNames || rows > 4;
}

/// Its rows have three cells, as pairs do, but the first begins with a 0 and the second ends in
/// one.
bool isMatrixOfTwo(const Csv& csv, Layout layout) {
  std::vector<std::pair<bool, bool>> zeros;
  csv.forEachRow([&](const Csv::Row& row) {
    const auto isZero = [&](std::size_t at) { return Csv::numberIn(row[at]) == 0.0; };
    if (Csv::isNumber(row[layout.end - 1]) && !row[layout.first].empty())
      zeros.emplace_back(isZero(layout.first + 1), isZero(layout.first + 2));
    return zeros.size() < 3;
  });
  return zeros.size() == 2 && zeros[0].first && zeros[1].second;
}

}  // namespace

Distances Distances::read(const Csv& csv) {
  Pairs pairs(csv);
  const Layout layout = Layout::of(csv, 200);
  const std::size_t width = layout.end - layout.first;
  if (width == 0 || readBareMatrix(csv, pairs)) return pairs.finish();
  if (width == 2) {
    readJoinedNames(csv, layout, pairs);
  } else if (width == 3 && !isMatrixOfTwo(csv, layout)) {
    readThreeColumns(csv, layout, pairs);
  } else if (width == 4 && hasNumberedPairs(csv, layout)) {
    readThreeColumns(csv, {layout.first + 1, layout.end}, pairs);
  } else {
    readNamedMatrix(csv, pairs);
  }
  return pairs.finish();
}

}  // namespace flockwork
