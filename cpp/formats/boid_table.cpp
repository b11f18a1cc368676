#include "formats/boid_table.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/step/placement.hpp"
#include "flockwork/error.hpp"
#include "scene/scene.hpp"
#include "scene/species.hpp"
#include "scene/values.hpp"

namespace flockwork {

namespace {

constexpr auto kBoidColumns =
    std::to_array<std::string_view>({"x", "y", "z", "vx", "vy", "vz", "homeX", "homeY", "homeZ",
                                     "id", "collisions", "species", "frame"});
constexpr std::size_t kMostRowsAboveHeading = 100;

/// NumPy puts a # before a heading, and people a unit after a name.
std::optional<std::size_t> boidColumnNamed(std::string_view cell) {
  if (cell.starts_with('#')) cell.remove_prefix(1);
  cell = cell.substr(0, cell.find_first_of("(["));
  constexpr auto kOtherNamesOfFrame = std::to_array<std::string_view>({"step", "time", "t"});
  return findName(kBoidColumns, findName(kOtherNamesOfFrame, cell) ? "frame" : cell);
}

bool isBoidHeading(const Csv::Row& row) {
  const auto names = [&](std::size_t column) {
    return std::ranges::any_of(row.cells,
                               [&](auto cell) { return boidColumnNamed(cell) == column; });
  };
  return names(0) && names(1);
}

bool givesKey(const Json& keys, std::string_view key) {
  std::vector<std::string_view> given;
  for (auto item = keys.begin(); item != keys.end(); ++item) given.emplace_back(item.key());
  return findName(given, key).has_value();
}

}  // namespace

bool BoidTable::hasHeading(const Csv& csv) {
  bool isFound = false;
  csv.forEachRow([&, rows = std::size_t{0}](const Csv::Row& row) mutable {
    isFound = isBoidHeading(row);
    return !isFound && ++rows < kMostRowsAboveHeading;
  });
  return isFound;
}

BoidTable::BoidTable(const Csv& csv) {
  const bool isHeaded = hasHeading(csv);
  csv.forEachRow([&](const Csv::Row& row) {
    if (isHeaded && !has(x)) {
      if (isBoidHeading(row)) readHeading(row);
    } else if (!row.isNote()) {
      if (!has(x)) assumeHeading(row);
      readBoid(csv, row);
    }
    return true;
  });
  if (entries_.empty()) throw FlockError("it has no row with a boid's x and y");
  sortById();
}

void BoidTable::readHeading(const Csv::Row& row) {
  // Between spaces, NumPy's # is a cell of its own.
  const std::span cells = row.cells.subspan(row[0] == "#" && row.cells.size() > 1 ? 1 : 0);
  width_ = cells.size();
  for (std::size_t at = 0; at < cells.size(); ++at) {
    const std::optional column = boidColumnNamed(cells[at]);
    if (column && *column != frame && has(static_cast<int>(*column)))
      row.reject(at, quote(cells[at]) + " is given twice");
    if (column) columns_[*column] = at;
    if (!column && !cells[at].empty()) unread_.emplace_back(cells[at]);
  }
  for (const int first : {vx, homeX}) {
    for (const int needed : {first, first + 1}) {
      if (!has(needed) && (has(first) || has(first + 1) || has(first + 2)))
        row.reject(cells.size(), "the column " + std::string(kBoidColumns[needed]) + " is missing");
    }
  }
}

void BoidTable::assumeHeading(const Csv::Row& row) {
  width_ = row.cells.size();
  const bool isPlain = width_ == 2 || width_ == 3 || width_ == 6 || width_ == 9;
  if (!isPlain || !std::ranges::all_of(row.cells, Csv::isNumber)) {
    row.reject(0,
               "a heading must name the columns x and y, and any of z, vx, vy, vz, homeX, "
               "homeY, homeZ, id and species; this row begins with " +
                   quote(row[0]));
  }
  std::iota(columns_.begin(), columns_.begin() + static_cast<std::ptrdiff_t>(width_), 0U);
}

void BoidTable::readBoid(const Csv& csv, const Csv::Row& row) {
  if (entries_.size() == kMaxCount) row.reject(0, "there are too many boids");
  if (row.cells.size() > width_)
    row.reject(width_, "there are more cells than columns; name each column in the heading");
  if (const std::optional at = columns_[frame]) {
    if (entries_.empty()) frame_ = row[*at];
    if (row[*at] != frame_)
      row.reject(*at, "a second frame begins here; keep the rows of one, or delete this column");
  }
  const auto numberIn = [&](int column, Limits limits, bool isWhole) {
    const std::optional at = columns_[column];
    if (!at) return 0.0;
    const double number = csv.numberAt(row, *at, kBoidColumns[column]);
    if (number < limits.min || number > limits.max || (isWhole && number != std::floor(number))) {
      row.reject(*at, std::string(kBoidColumns[column]) + " must be a " +
                          (isWhole ? "whole " : "") + "number from " + quote(limits.min) + " to " +
                          quote(limits.max) + ", but is " + quote(row[*at]));
    }
    return number;
  };
  const auto vectorFrom = [&](int first) {
    Vec3 vector{};
    for (int axis = 0; axis < 3; ++axis) vector[axis] = numberIn(first + axis, {-1e6, 1e6}, false);
    return vector;
  };
  BoidRow boid{};
  boid.boid = {vectorFrom(x), vectorFrom(vx), vectorFrom(homeX)};
  // Names such as "fish 1" cannot be kept, so the rows are numbered.
  if (const std::optional at = columns_[id]; at && entries_.empty() && !Csv::isNumber(row[*at])) {
    columns_[id].reset();
    unread_.emplace_back("id");
  }
  boid.id = static_cast<std::uint32_t>(has(id) ? numberIn(id, {0, kMaxCount}, true)
                                               : static_cast<double>(entries_.size()));
  boid.collisions = static_cast<std::uint32_t>(numberIn(collisions, {0, UINT32_MAX}, true));
  if (const std::optional at = columns_[species]) boid.species = readSpecies(row, *at);
  entries_.push_back({boid, row.line});
}

std::uint8_t BoidTable::readSpecies(const Csv::Row& row, std::size_t column) {
  const std::string_view name = textIn(row[column]);
  auto known = std::ranges::find(speciesNames_, name);
  if (known != speciesNames_.end()) return known - speciesNames_.begin();
  try {
    readName("species", name);
  } catch (const FlockError& error) {
    row.reject(column, error.what());
  }
  if (speciesNames_.size() == kMaxSpecies)
    row.reject(column,
               quote(name) + " is one species more than the limit of " + quote(kMaxSpecies));
  speciesNames_.emplace_back(name);
  return speciesNames_.size() - 1;
}

void BoidTable::sortById() {
  const auto idOf = [](const Entry& entry) { return entry.row.id; };
  std::ranges::stable_sort(entries_, {}, idOf);
  const auto twin = std::ranges::adjacent_find(entries_, {}, idOf);
  if (twin == entries_.end()) return;
  reject(twin[1], id,
         "the id " + quote(twin->row.id) + " is on line " + quote(twin->line) +
             " too; give each boid one row");
}

void BoidTable::reject(const Entry& entry, int column, const std::string& fault) const {
  Csv::Row{entry.line, {}}.reject(columns_[column].value_or(0), fault);
}

std::vector<std::string> BoidTable::cautionsIn(const Params& params) const {
  std::vector<std::string> cautions;
  std::string names;
  for (const std::string& name : unread_) names += (names.empty() ? "" : ", ") + quote(name);
  if (!names.empty()) cautions.push_back("these columns were not read: " + names.substr(0, 200));

  const auto outside = std::ranges::count_if(entries_, [&](const Entry& entry) {
    const Vec3 position = entry.row.boid.position;
    return highest(highest(position, -position) * 2, params.size) != params.size;
  });
  if (params.boundary == Boundary::wrap && outside > 0) {
    cautions.push_back(quote(outside) + " of " + quote(entries_.size()) +
                       " boids were wrapped into the world, which is centred on 0 and is " +
                       quote(params.size.x) + " by " + quote(params.size.y) +
                       (params.dimensions == 3 ? " by " + quote(params.size.z) : "") +
                       "; set size if it should be larger");
  }
  return cautions;
}

Scene BoidTable::sceneFor(std::string_view json, std::string_view overrides) const {
  Scene scene = readScene(json, overrides);
  const Json file = parseJson(json);
  Json changes = parseJson(overrides);
  const auto isFree = [&](std::string_view key) {
    return !givesKey(file, key) && !givesKey(changes, key);
  };
  const auto count = static_cast<std::uint32_t>(entries_.size());
  if (!has(x + 2) && isFree("dimensions")) changes["dimensions"] = 2;
  // What is left after catches stays in the world that it had.
  const bool isRemainder = mayRemoveBoids(scene.params) && count <= scene.params.count;
  const std::uint32_t usualCount = std::exchange(scene.params.count, count);
  const bool isRecounted = isFree("count") && !isRemainder && countThatFits(scene.params) == count;
  if (isRecounted) changes["count"] = count;
  scene = readScene(json, changes.dump());

  Vec3 low = entries_[0].row.boid.position;
  Vec3 high = low;
  for (const Entry& entry : entries_) {
    low = lowest(low, entry.row.boid.position);
    high = highest(high, entry.row.boid.position);
  }
  // A world that wraps must not shrink so far that it folds them over each other.
  const bool isFolded = highest(high - low, scene.params.size) != scene.params.size;
  if (scene.params.boundary == Boundary::wrap && isFolded && isRecounted && count < usualCount) {
    changes.erase("count");
    scene = readScene(json, changes.dump());
  }
  const Vec3 size = perAxis(
      [](double side, double farthest) {
        return 2 * farthest > side ? std::min(kMaxLength, std::ceil(2.2 * farthest)) : side;
      },
      scene.params.size, highest(high, -low));
  if (scene.params.boundary == Boundary::walls && size != scene.params.size && isFree("size")) {
    changes["size"] = toJson(size);
    scene = readScene(json, changes.dump());
  }
  scene.params.count = count;
  fitSpecies(scene.params);
  requireRoomIn(scene.params);
  return scene;
}

// For each of the file's names, an index into the scene's species.
std::vector<std::uint8_t> BoidTable::speciesIn(const Params& params) const {
  std::vector<std::string_view> known;
  known.reserve(params.species.size());
  for (const Species& each : params.species) known.emplace_back(each.name);
  std::vector<std::uint8_t> indexes;
  for (const std::string& name : speciesNames_) {
    std::size_t index = std::ranges::find(known, name) - known.begin();
    if (index == known.size()) index = findName(known, name).value_or(index);
    if (index == known.size()) {
      const auto first = std::ranges::find(entries_, indexes.size(),
                                           [](const Entry& entry) { return entry.row.species; });
      reject(*first, species, "species must be " + listNames(known) + ", but is " + quote(name));
    }
    indexes.push_back(static_cast<std::uint8_t>(index));
  }
  return indexes;
}

void BoidTable::fitSpecies(Params& params) const {
  if (has(species)) {
    const bool areNew = params.species.empty();
    for (std::size_t at = 0; areNew && at < speciesNames_.size(); ++at) {
      const std::string& name = speciesNames_[at];
      const auto isSame = [&](const Species& other) {
        const std::string_view known = other.name;
        return findName({&known, 1}, name).has_value();
      };
      if (std::ranges::none_of(params.species, isSame)) params.species.push_back({name});
    }
    const std::vector indexes = speciesIn(params);
    Census census{};
    for (const Entry& entry : entries_) ++census[indexes[entry.row.species]];
    for (std::size_t at = 0; Species& each : params.species) {
      if (areNew) each.share = census[at];
      if (each.count || each.share == 0) each.count = census[at];
      ++at;
    }
  }
  checkSpecies(params);
}

void BoidTable::requireRoomIn(const Params& params) const {
  const Vec3 limit = WorldEdge(params).limit();
  for (const Entry& entry : entries_) {
    const auto& [position, velocity, home] = entry.row.boid;
    if (params.dimensions == 2 && (position.z != 0 || velocity.z != 0))
      reject(entry, (position.z != 0 ? x : vx) + 2, "it is not 0, but the scene has 2 dimensions");
    for (int axis = 0; axis < 3 && params.boundary != Boundary::wrap; ++axis) {
      if (std::abs(position[axis]) <= limit[axis]) continue;
      reject(entry, x + axis,
             std::string(kBoidColumns[axis]) + " is " + quote(position[axis]) +
                 ", but the world reaches from " + quote(-limit[axis]) + " to " +
                 quote(limit[axis]) + "; give it a larger size, or move the boids");
    }
  }
}

FlockState BoidTable::stateIn(const Params& given) const {
  const Params params = inForce(given, 0);
  const World world(params);
  const SpeciesTable table(params);
  const StepContext start{params, world, {}, 0, table.empty() ? nullptr : &table};
  const std::vector indexes = speciesIn(params);
  const Census quotas = quotasOf(params.species, params.count);
  FlockState state{.population = Population(params.count), .nextId = entries_.back().row.id + 1};
  Population& population = state.population;
  for (const Entry& entry : entries_) {
    BoidRow row = entry.row;
    row.species = has(species) ? indexes[row.species] : speciesAt(quotas, population.owned);
    if (!has(vx))
      row.boid.velocity = asOneOf(row.species, start, startingBoid(start, row.id)).velocity;
    if (!has(homeX)) row.boid.home = homeOf(params, row.id);
    population.put(population.owned++, row);
  }
  return state;
}

}  // namespace flockwork
