#include "core/cell_sort.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>
#include <utility>

namespace flockwork {

namespace {

constexpr std::uint32_t kBoidsPerBlock = 4096;
/// A sparser box gets no directory.
constexpr std::size_t kCellsPerBoid = 2;

/// Lists the population's indices in order of id, by merging the owned boids with the ghosts.
void mergeById(const Population& population, std::uint32_t* order) {
  std::uint32_t own = 0;
  std::uint32_t ghost = population.owned;
  const std::uint32_t* const ids = population.ids.data();
  const std::uint32_t owned = population.owned;
  const std::uint32_t size = population.size();
  // Without a branch on the order, which would often be mispredicted.
  while (own < owned && ghost < size) {
    const std::uint32_t ownFirst = ids[own] < ids[ghost] ? 1 : 0;
    *order++ = ghost + ownFirst * (own - ghost);
    own += ownFirst;
    ghost += 1 - ownFirst;
  }
  while (own < owned) *order++ = own++;
  while (ghost < size) *order++ = ghost++;
}

}  // namespace

/// Some bits of a key. Only those that vary within the box are numbered, so that a flock of
/// ordinary extent sorts in one or two passes.
struct CellSort::Digit {
  explicit Digit(const CellBox& box) : lowest(keyOf(box.low)) {
    for (int axis = 0; axis < 3; ++axis) {
      const auto width = static_cast<int>(std::bit_width(box.high[axis] - box.low[axis]));
      squeeze[axis] = axis * kCellBits - keyBits;
      field[axis] = ((CellKey{1} << width) - 1) << keyBits;
      keyBits += width;
    }
    const int passes = std::max(1, (keyBits + kMaxDigitBits - 1) / kMaxDigitBits);
    bits = (keyBits + passes - 1) / passes;
  }

  [[nodiscard]] std::uint32_t values() const { return 1U << bits; }

  [[nodiscard]] std::uint32_t of(CellKey key) const {
    key -= lowest;
    const CellKey dense =
        (key & field[0]) | (key >> squeeze[1] & field[1]) | (key >> squeeze[2] & field[2]);
    return static_cast<std::uint32_t>(dense >> shift) & (values() - 1);
  }

  CellKey lowest;
  std::array<CellKey, 3> field{};
  std::array<int, 3> squeeze{};
  int keyBits = 0;
  int bits = 0;
  int shift = 0;
};

CellSort::CellSort(std::uint32_t capacity)
    : sorted_{Buffer<CellKey>(capacity + 1), Buffer<std::uint32_t>(capacity + 1)},
      spare_{Buffer<CellKey>(capacity + 1), Buffer<std::uint32_t>(capacity + 1)},
      histograms_(std::min(kMaxBlocks, capacity / kBoidsPerBlock + 1)),
      allStarts_(kCellsPerBoid * capacity + 1) {}

void CellSort::sort(const Population& population, const Lattice& lattice, Executor& executor) {
  count_ = population.size();
  blocks_ = std::min({kMaxBlocks, 2 * executor.threads(), count_ / kBoidsPerBlock + 1});
  makeKeys(population, lattice, executor);
  if (count_ > 0) {
    for (Digit digit(box_); digit.shift < digit.keyBits; digit.shift += digit.bits) {
      sortByDigit(digit, executor);
    }
  }
  listCells(executor);
  makeDirectory(executor);
}

template <class Body>
void CellSort::forEachBlock(Executor& executor, const Body& body) const {
  const auto edge = [this](std::uint64_t block) {
    return static_cast<std::uint32_t>(block * count_ / blocks_);
  };
  executor.forEachTask(
      blocks_, [&](std::uint32_t block) { body(block, Range{edge(block), edge(block + 1)}); });
}

void CellSort::makeKeys(const Population& population, const Lattice& lattice, Executor& executor) {
  std::uint32_t* const order = sorted_.values.data();
  CellKey* const keys = sorted_.keys.data();
  if (population.ghosts > 0) mergeById(population, order);

  std::array<CellBox, kMaxBlocks> boxes;
  forEachBlock(executor, [&](std::uint32_t block, Range range) {
    if (population.ghosts == 0) std::iota(order + range.begin, order + range.end, range.begin);
    CellBox box;
    for (std::uint32_t at = range.begin; at < range.end; ++at) {
      const Vec3 position = population.boids[order[at]].position;
      const Cell cell{lattice[0].cell(position.x), lattice[1].cell(position.y),
                      lattice[2].cell(position.z)};
      keys[at] = keyOf(cell);
      box.include({cell, cell});
    }
    boxes[block] = box;
  });
  box_ = {};
  for (const CellBox& box : boxes) box_.include(box);
}

// One pass of a stable radix sort, so the result is the same for any number of blocks.
void CellSort::sortByDigit(const Digit& digit, Executor& executor) {
  const CellKey* const keys = sorted_.keys.data();
  const std::uint32_t* const values = sorted_.values.data();
  CellKey* const newKeys = spare_.keys.data();
  std::uint32_t* const newValues = spare_.values.data();

  forEachBlock(executor, [&](std::uint32_t block, Range range) {
    const Digit local = digit;  // a copy stays in registers
    Histogram& histogram = histograms_[block];
    std::fill_n(histogram.begin(), local.values(), 0);
    for (std::uint32_t at = range.begin; at < range.end; ++at) ++histogram[local.of(keys[at])];
  });

  std::uint32_t total = 0;
  for (std::uint32_t value = 0; value < digit.values(); ++value) {
    for (Histogram& histogram : histograms_.first(blocks_))
      total += std::exchange(histogram[value], total);
  }

  forEachBlock(executor, [&](std::uint32_t block, Range range) {
    const Digit local = digit;
    Histogram& next = histograms_[block];
    for (std::uint32_t at = range.begin; at < range.end; ++at) {
      const CellKey key = keys[at];
      const std::uint32_t to = next[local.of(key)]++;
      newKeys[to] = key;
      newValues[to] = values[at];
    }
  });
  std::swap(sorted_, spare_);
}

void CellSort::listCells(Executor& executor) {
  const CellKey* const keys = sorted_.keys.data();
  CellKey* const cellKeys = spare_.keys.data();
  std::uint32_t* const cellStarts = spare_.values.data();
  const auto startsCell = [keys](std::uint32_t slot) {
    return slot == 0 || keys[slot] != keys[slot - 1];
  };

  std::array<std::uint32_t, kMaxBlocks + 1> firstCell{};
  forEachBlock(executor, [&](std::uint32_t block, Range range) {
    std::uint32_t cells = 0;
    for (std::uint32_t slot = range.begin; slot < range.end; ++slot)
      cells += startsCell(slot) ? 1 : 0;
    firstCell[block + 1] = cells;
  });
  std::partial_sum(firstCell.begin(), firstCell.end(), firstCell.begin());

  forEachBlock(executor, [&](std::uint32_t block, Range range) {
    // Writes every slot and keeps those that start a cell, which needs no branch.
    const std::uint32_t end = firstCell[block + 1];
    for (std::uint32_t slot = range.begin, cell = firstCell[block]; cell < end; ++slot) {
      cellKeys[cell] = keys[slot];
      cellStarts[cell] = slot;
      cell += startsCell(slot) ? 1 : 0;
    }
  });
  cellCount_ = firstCell.back();
  cellKeys[cellCount_] = std::numeric_limits<CellKey>::max();
  cellStarts[cellCount_] = count_;
}

void CellSort::makeDirectory(Executor& executor) {
  const auto side = [this](int axis) { return box_.high[axis] - box_.low[axis] + 1; };
  const std::uint64_t volume = std::uint64_t{side(0)} * side(1) * side(2);
  directory_ = {};
  if (count_ == 0 || volume > kCellsPerBoid * count_) return;
  directory_ = {allStarts_.data(), side(0), side(0) * side(1)};
  const auto placeOf = [this](std::uint32_t cell) {
    const auto [x, y, z] = cellOf(cellKeys()[cell] - keyOf(box_.low));
    return x + y * directory_.rowLength + z * directory_.layerLength;
  };
  executor.parallelFor(cellCount_, 8192, [&](Range cells) {
    std::uint32_t place = cells.begin == 0 ? 0 : placeOf(cells.begin - 1) + 1;
    for (std::uint32_t cell = cells.begin; cell < cells.end; ++cell) {
      for (const std::uint32_t own = placeOf(cell); place <= own; ++place)
        allStarts_[place] = cellStarts()[cell];
    }
  });
  std::fill(&allStarts_[placeOf(cellCount_ - 1) + 1], allStarts_.data() + volume + 1, count_);
}

}  // namespace flockwork
