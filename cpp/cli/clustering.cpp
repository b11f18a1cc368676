#include "cli/clustering.hpp"

#include <algorithm>
#include <cstdio>
#include <iterator>
#include <memory>
#include <numeric>
#include <sstream>

#include "cli/farm.hpp"
#include "cli/inputs.hpp"
#include "cli/machine.hpp"
#include "cli/output.hpp"
#include "mpi/timers.hpp"

namespace flockwork {

namespace {

Distances distancesIn(const Csv& csv) {
  try {
    return Distances::read(csv);
  } catch (const FlockError& error) {
    if (!BoidTable::hasHeading(csv)) throw;
    throw FlockError(std::string(error.what()) +
                     ". If x and y are the coordinates of points, first work out the distance "
                     "between each two");
  }
}

}  // namespace

int cluster(const ClusterRequest& request, Ranks& ranks) {
  const double start = secondsNow();
  const std::vector<NamedFile> outputs{{"--output", request.output}, {"--record", request.record}};
  std::string bytes = readTable(request.distances, ranks);
  std::unique_ptr<Clustering> clustering;
  Distances distances;
  ranks.together([&] {
    requireDistinctFiles({{"the distances", request.distances}}, outputs);
    std::ranges::for_each(outputs, requireSameKind);
    distances = reading(request.distances, [&] { return distancesIn(Csv(std::move(bytes))); });
    clustering = std::make_unique<Clustering>(distances, request.options);
  });
  const Output output(ranks, request.output);
  const auto record =
      request.record.empty() ? nullptr : std::make_unique<Output>(ranks, request.record);

  std::vector<std::vector<std::uint32_t>> replicas(clustering->replicas());
  const auto work = [&](std::uint32_t replica, const Farm::Worker& worker) {
    std::ostringstream line;
    std::ranges::copy(clustering->run(replica), std::ostream_iterator<std::uint32_t>(line, " "));
    worker.tick();
    return line.str();
  };
  const auto take = [&](std::uint32_t replica, const std::string& result) {
    std::istringstream line(result);
    replicas[replica].assign(std::istream_iterator<std::uint32_t>(line), {});
  };
  std::vector<std::uint32_t> runs(replicas.size());
  std::iota(runs.begin(), runs.end(), 0);
  Farm{work, take, threadsFor(request, ranks), 1, showsProgress(request, ranks)}.carryOut(runs,
                                                                                          ranks);

  Clustering::Verdict verdict{};
  ranks.first([&] { verdict = Clustering::judge(replicas); });
  output.replace(
      [&](File& file) { ranks.first([&] { file.write(0, clustering->csvOf(verdict)); }); });
  if (record) {
    record->replace([&](File& file) {
      ranks.first([&] {
        std::string recording;
        clustering->run(verdict.replica, &recording);
        file.write(0, recording);
      });
    });
  }
  ranks.first([&] {
    const Json summary{
        {"items", distances.size()},
        {"groups", std::ranges::max(verdict.groups) + 1},
        {"replicas", replicas.size()},
        {"agreement", std::accumulate(verdict.agreement.begin(), verdict.agreement.end(), 0.0) /
                          distances.size()},
        {"kinDistance", clustering->kinDistanceOf(verdict.replica)},
        {"seconds", secondsNow() - start}};
    std::puts(summary.dump(2).c_str());
  });
  return 0;
}

}  // namespace flockwork
