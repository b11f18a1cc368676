#include "cli/metrics_log.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <vector>

#include "cli/gathered.hpp"
#include "cli/warnings.hpp"

namespace flockwork {

namespace {

/// The last digits depend on how ranks share the flock.
bool areAlike(const MetricsRow& first, const MetricsRow& second) {
  return std::ranges::equal(first.measures, second.measures, [](double a, double b) {
    return std::abs(a - b) <= 1e-9 * (1 + std::abs(a));
  });
}

}  // namespace

void MetricsLog::reject(const std::string& cause) const {
  throw FlockError(output_.path() + " does not hold this run's metrics to go on with: " + cause +
                   "; name another file, or delete it");
}

MetricsRow MetricsLog::rowOf(Subdomain& flock) const {
  MetricsRow row = MetricsRow::of(flock);
  if (!request_->hasAllMeasures) return row;
  const Gathered whole(flock, request_->groupRadius);
  for (const double measure : slowMeasuresOf(whole.groups, whole.correlation))
    row.measures.push_back(measure);
  return row;
}

// Returns the first row at or after `step`, if there is one.
std::optional<MetricsRow> MetricsLog::findEnd(std::uint64_t step, std::uint64_t every,
                                              const Params& params) {
  const File readable(output_.path(), File::Mode::read);
  std::ifstream log(output_.path());
  const std::string heading = MetricsRow::heading(params, request_->hasAllMeasures);
  const std::size_t width = MetricsRow::widthFor(params, request_->hasAllMeasures);
  std::vector<char> line(1024 + heading.size() + 32 * width);
  end_ = heading.size();
  // A last line with no end was cut short, and is dropped.
  const auto readLine = [&] { return log.getline(line.data(), std::ssize(line)).good(); };
  if (!readLine() || std::string(line.data()) + '\n' != heading)
    reject("it has another heading, as it would with other species or --all-measures");

  std::uint64_t last = 0;
  std::uint64_t interval = 0;
  while (readLine()) {
    const std::optional<MetricsRow> row = MetricsRow::read(line.data());
    if (!row || row->measures.size() != width)
      reject("the line after step " + std::to_string(last) + " is not a row of measures");
    if (row->time != static_cast<double>(row->step) * params.timeStep)
      reject("it has another timeStep");
    if (row->step <= step) end_ += log.gcount();
    dropsRows_ = row->step >= step && readable.size() > end_;
    if (row->step >= step) return row;
    interval = row->step - std::exchange(last, row->step);
  }
  if (!log.eof()) reject("the line after step " + std::to_string(last) + " is too long");
  if (last > 0 && step - last >= std::max(interval, every))
    reject("it ends at step " + std::to_string(last) + ", and the snapshot is of step " +
           std::to_string(step));
  return std::nullopt;
}

std::optional<Sample> MetricsLog::resumeAt(std::uint64_t step, std::uint64_t every,
                                           const Params& params) {
  if (!output_.hasContent()) return std::nullopt;
  std::optional<MetricsRow> found;
  ranks_->first([&] { found = findEnd(step, every, params); });
  if (!ranks_->any(found.has_value())) return std::nullopt;
  const MetricsRow row = found.value_or(MetricsRow());
  return Sample{ranks_->gather(row.step).front(), [this, row](Subdomain& flock) {
                  const MetricsRow own = rowOf(flock);
                  ranks_->first([&] {
                    if (!areAlike(own, row))
                      reject("its step " + std::to_string(row.step) + " is of another flock");
                  });
                }};
}

void MetricsLog::open(Subdomain& flock, bool addsStart) {
  const std::string heading = MetricsRow::heading(flock.params(), request_->hasAllMeasures);
  ranks_->first([&] {
    file_ = std::make_unique<File>(output_.path(), File::Mode::create);
    end_ = std::max<std::uint64_t>(end_, heading.size());
    file_->write(0, heading);
    file_->truncate(end_);
    if (dropsRows_)
      warn(output_.path() + " had rows after step " + std::to_string(flock.steps()) +
           ", which this run replaces");
  });
  if (addsStart && !ranks_->any(end_ > heading.size())) add(flock);
}

void MetricsLog::add(Subdomain& flock) {
  const std::string line = rowOf(flock).line();
  ranks_->first([&] { file_->write(end_, line); });
  end_ += line.size();
}

void MetricsLog::sync() {
  ranks_->first([&] { file_->sync(); });
}

}  // namespace flockwork
