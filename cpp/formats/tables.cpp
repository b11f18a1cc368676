#include "formats/tables.hpp"

#include <algorithm>

#include "core/step/measure.hpp"
#include "formats/csv.hpp"
#include "scene/json_text.hpp"

namespace flockwork {

namespace {

void appendCells(std::string& line, auto... numbers) {
  (appendCell(line, static_cast<double>(numbers)), ...);
}

}  // namespace

std::string boidsHeading(const Params& params) {
  return std::string("id,x,y,z,vx,vy,vz,homeX,homeY,homeZ,collisions") +
         (params.species.empty() ? "\n" : ",species\n");
}

std::string boidLines(const Population& piece, const Params& params) {
  std::vector<std::string> names;
  names.reserve(params.species.size());
  for (const Species& species : params.species) names.push_back(textCell(species.name) + ',');
  std::string lines;
  for (std::uint32_t index = 0; index < piece.owned; ++index) {
    const auto& [at, velocity, home] = piece.boid[index];
    appendCells(lines, piece.id[index], at.x, at.y, at.z, velocity.x, velocity.y, velocity.z,
                home.x, home.y, home.z, piece.collisions[index]);
    if (!names.empty()) lines += names[piece.species[index]];
    lines.back() = '\n';
  }
  return lines;
}

std::string groupLines(const Groups& groups, std::span<const std::uint32_t> ids) {
  std::string lines = "id,group,size\n";
  for (std::size_t row = 0; row < ids.size(); ++row) {
    appendCells(lines, ids[row], groups.labels[row] + 1, groups.sizes[groups.labels[row]]);
    lines.back() = '\n';
  }
  return lines;
}

std::string correlationLines(const Correlation& correlation) {
  std::string lines = "distance,correlation,pairs\n";
  for (std::size_t bin = 0; bin < correlation.values.size(); ++bin) {
    appendCells(lines, correlation.distances[bin], correlation.values[bin], correlation.pairs[bin]);
    lines.back() = '\n';
  }
  return lines;
}

SlowMeasures slowMeasuresOf(const Groups& groups, const Correlation& correlation) {
  return {static_cast<double>(groups.sizes.size()),
          groups.sizes.empty() ? 0 : static_cast<double>(groups.sizes[0]), correlation.length};
}

std::string MetricsRow::heading(const Params& params, bool hasSlowMeasures) {
  std::string text = "step,time";
  for (const Measure& measure : kMeasures) text.append(",").append(measure.name);
  if (mayRemoveBoids(params)) text.append(",count");
  for (const Species& species : params.species) {
    text.append(",").append(textCell(species.name + ".count"));
    for (const Measure& measure : kMeasures)
      text.append(",").append(textCell(species.name + "." + measure.name));
  }
  for (const char* name : kSlowMeasures) text += hasSlowMeasures ? std::string(",") + name : "";
  return text + '\n';
}

std::size_t MetricsRow::widthFor(const Params& params, bool hasSlowMeasures) {
  return (hasSlowMeasures ? kSlowMeasures.size() : 0) + kMeasures.size() +
         (mayRemoveBoids(params) ? 1 : 0) + params.species.size() * (1 + kMeasures.size());
}

MetricsRow MetricsRow::of(Simulation& flock) {
  MetricsRow row{flock.steps(), static_cast<double>(flock.steps()) * flock.params().timeStep, {}};
  const auto add = [&](const Metrics& metrics) {
    for (const Measure& measure : kMeasures) row.measures.push_back(metrics.*measure.value);
  };
  add(flock.measure());
  if (mayRemoveBoids(flock.params())) row.measures.push_back(flock.params().count);
  for (const SpeciesMetrics& species : flock.speciesMetrics()) {
    row.measures.push_back(species.count);
    add(species);
  }
  return row;
}

std::string MetricsRow::line() const {
  std::string text;
  appendCells(text, step, time);
  for (const double measure : measures) appendCell(text, measure);
  text.back() = '\n';
  return text;
}

std::optional<MetricsRow> MetricsRow::read(std::string_view line) {
  bool isValid = true;
  const auto nextCell = [&] {
    const std::string_view cell = line.substr(0, line.find(','));
    line.remove_prefix(std::min(line.size(), cell.size() + 1));
    const std::optional<double> number = parseDecimal(std::string(cell));
    isValid = isValid && number;
    return number.value_or(0);
  };
  MetricsRow row;
  const double step = nextCell();
  row.time = nextCell();
  while (!line.empty() || row.measures.size() < kMeasures.size())
    row.measures.push_back(nextCell());
  if (!isValid || step < 0 || step > 0x1p53) return std::nullopt;
  row.step = static_cast<std::uint64_t>(step);
  return row;
}

}  // namespace flockwork
