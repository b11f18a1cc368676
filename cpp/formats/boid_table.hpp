#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/step/simulation.hpp"
#include "flockwork/scene.hpp"
#include "formats/csv.hpp"

namespace flockwork {

/// The boids of a CSV file, for a flock to start from. docs/reference/formats.md has its columns.
class BoidTable {
 public:
  /// Whether one of its first rows names the columns x and y.
  static bool hasHeading(const Csv& csv);

  explicit BoidTable(const Csv& csv);

  /// Reads a scene as readScene does, and fits the keys that it leaves out to these boids. Throws
  /// if they cannot be in it.
  [[nodiscard]] Scene sceneFor(std::string_view json, std::string_view overrides) const;
  /// Step 0 of that scene, whose meshes must be bound.
  [[nodiscard]] FlockState stateIn(const Params& given) const;

  /// Tells of the columns that it has passed over, and of the boids that this world wraps.
  [[nodiscard]] std::vector<std::string> cautionsIn(const Params& params) const;

 private:
  /// The numbers of a Boid, and then the others. The order is that of their names.
  enum Column : std::uint8_t {
    x = 0,
    vx = 3,
    homeX = 6,
    id = 9,
    collisions,
    species,
    frame,
    columns
  };

  struct Entry {
    BoidRow row;
    std::size_t line;
  };

  void readHeading(const Csv::Row& row);
  void assumeHeading(const Csv::Row& row);
  void readBoid(const Csv& csv, const Csv::Row& row);
  std::uint8_t readSpecies(const Csv::Row& row, std::size_t column);
  void sortById();
  [[nodiscard]] bool has(int column) const { return columns_[column].has_value(); }
  [[nodiscard]] std::vector<std::uint8_t> speciesIn(const Params& params) const;
  void fitSpecies(Params& params) const;
  void requireRoomIn(const Params& params) const;
  [[noreturn]] void reject(const Entry& entry, int column, const std::string& fault) const;

  /// Where in a row each is.
  std::array<std::optional<std::size_t>, columns> columns_{};
  std::size_t width_ = 0;
  std::vector<Entry> entries_;
  /// As the file has them. An entry's species is an index into these.
  std::vector<std::string> speciesNames_;
  std::vector<std::string> unread_;
  /// Of the first row.
  std::string frame_;
};

}  // namespace flockwork
