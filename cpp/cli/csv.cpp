#include "cli/csv.hpp"

#include <array>
#include <charconv>
#include <filesystem>
#include <fstream>
#include <numeric>

namespace flockwork {

namespace {

constexpr std::string_view kBoidColumns = "id,x,y,z,vx,vy,vz,homeX,homeY,homeZ,collisions\n";
constexpr std::string_view kMetricsColumns =
    "step,time,polarization,milling,localAlignment,neighbors,spacing,speed,collisions\n";

/// Each number in the fewest digits that read back to the same bits.
void appendRow(std::string& text, auto... numbers) {
  std::array<char, 32> digits{};
  (text.append(digits.data(),
               std::to_chars(digits.data(), digits.data() + digits.size(), numbers).ptr)
       .push_back(','),
   ...);
  text.back() = '\n';
}

/// The length of the heading and the whole rows up to `step`.
std::uint64_t lengthUpTo(const std::string& path, std::uint64_t step) {
  std::ifstream log(path);
  std::string line;
  if (!std::getline(log, line)) return 0;
  if (line + '\n' != kMetricsColumns)
    throw FlockError(path +
                     " does not hold metrics to go on with; name another file, or delete it");
  std::uint64_t length = kMetricsColumns.size();
  for (std::uint64_t own = 0; std::getline(log, line) && !log.eof(); length += line.size() + 1) {
    if (std::from_chars(line.data(), line.data() + line.size(), own).ec != std::errc() ||
        own > step)
      break;
  }
  return length;
}

}  // namespace

void saveBoids(const std::string& path, Ranks& ranks, Shard& shard) {
  replaceFile(ranks, path, [&](File& file) {
    ranks.first([&] { file.write(0, kBoidColumns); });
    std::uint64_t end = kBoidColumns.size();
    shard.forEachPiece([&](std::uint32_t /*firstId*/, std::span<const Traveller> piece) {
      std::string rows;
      for (const Traveller& each : piece) {
        const auto& [at, velocity, home] = each.boid;
        appendRow(rows, each.id, at.x, at.y, at.z, velocity.x, velocity.y, velocity.z, home.x,
                  home.y, home.z, each.collisions);
      }
      const std::vector sizes = ranks.gather(rows.size());
      ranks.together([&] {
        file.write(std::accumulate(sizes.begin(), sizes.begin() + ranks.rank(), end), rows);
      });
      end = std::accumulate(sizes.begin(), sizes.end(), end);
    });
  });
}

MetricsLog::MetricsLog(const std::string& path, Ranks& ranks, std::uint64_t step) : ranks_(&ranks) {
  ranks.first([&] {
    if (step > 0 && std::filesystem::is_regular_file(path)) end_ = lengthUpTo(path, step);
    end_ = std::max<std::uint64_t>(end_, kMetricsColumns.size());
    file_ = std::make_unique<File>(path, File::Mode::create);
    file_->write(0, kMetricsColumns);
    file_->truncate(end_);
  });
}

void MetricsLog::add(std::uint64_t step, double time, const Metrics& metrics) {
  ranks_->first([&] {
    std::string row;
    appendRow(row, step, time, metrics.polarization, metrics.milling, metrics.localAlignment,
              metrics.neighbors, metrics.spacing, metrics.speed,
              static_cast<std::uint64_t>(metrics.collisions));
    file_->write(end_, row);
    end_ += row.size();
  });
}

void MetricsLog::sync() {
  ranks_->first([&] { file_->sync(); });
}

}  // namespace flockwork
