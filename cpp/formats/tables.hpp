#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/population.hpp"
#include "core/step/simulation.hpp"

// The CSV tables of a run. Each number has the fewest digits that read back to the same bits.
namespace flockwork {

/// A scene with species has a last column for them.
std::string boidsHeading(const Params& params);

/// A line for each owned boid.
std::string boidLines(const Population& piece, const Params& params);

/// With its heading, and a line for each boid.
std::string groupLines(const Groups& groups, std::span<const std::uint32_t> ids);
/// With its heading, and a line for each bin.
std::string correlationLines(const Correlation& correlation);

/// These need the whole flock in one place, and take longer than the others.
inline constexpr std::array kSlowMeasures{"groups", "largestGroup", "correlationLength"};
using SlowMeasures = std::array<double, kSlowMeasures.size()>;
SlowMeasures slowMeasuresOf(const Groups& groups, const Correlation& correlation);

struct MetricsRow {
  /// The count follows if it can change, and then each species' count and measures.
  static std::string heading(const Params& params, bool hasSlowMeasures);
  /// How many measures a row has.
  static std::size_t widthFor(const Params& params, bool hasSlowMeasures);
  /// Without the slow measures.
  static MetricsRow of(Simulation& flock);
  /// From a line without its end.
  static std::optional<MetricsRow> read(std::string_view line);

  [[nodiscard]] std::string line() const;

  std::uint64_t step = 0;
  double time = 0;
  /// In the order of the heading.
  std::vector<double> measures;
};

}  // namespace flockwork
