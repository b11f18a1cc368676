#include "cli/run.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <thread>

#include "cli/csv.hpp"
#include "cli/progress.hpp"
#include "cli/recording.hpp"
#include "cli/snapshot_file.hpp"
#include "scene/json_text.hpp"
#include "scene/values.hpp"

#ifdef _OPENMP
#include <omp.h>

#include "parallel/open_mp.hpp"
#else
#include "parallel/thread_pool.hpp"
#endif

namespace flockwork {

namespace {

#ifdef _OPENMP
using Threads = OpenMp;
std::uint32_t allowedThreads() { return omp_get_max_threads(); }
#else
using Threads = ThreadPool;
std::uint32_t allowedThreads() { return std::thread::hardware_concurrency(); }
#endif

std::atomic<int> stopSignal = 0;

/// mpirun passes Ctrl-C on as SIGTERM, which is also how schedulers end a job.
void catchSignals() {
  struct sigaction action{};
  action.sa_handler = [](int number) { stopSignal = number; };
  action.sa_flags = SA_RESTART;
  for (const int number : {SIGINT, SIGTERM}) sigaction(number, &action, nullptr);
  // A file that outgrows its limit then fails with an error, like one on a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
}

std::uint32_t threadsFor(const Request& request, const Ranks& ranks) {
  const std::uint32_t share = std::thread::hardware_concurrency() / ranks.onThisMachine();
  return request.threads > 0 ? request.threads : std::max(1U, std::min(allowedThreads(), share));
}

const Vectors& vectorsFor(const Request& request, Ranks& ranks) {
  std::vector<std::string_view> names;
  for (const Vectors& vectors : availableVectors()) names.push_back(vectors.name);
  std::size_t chosen = 0;
  ranks.together([&] {
    if (!request.vectors.empty())
      chosen = readChoice("on this CPU, --vectors", request.vectors, names);
  });
  return availableVectors()[chosen];
}

std::uint64_t peakBytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
  return usage.ru_maxrss;
#else
  return static_cast<std::uint64_t>(usage.ru_maxrss) * 1024;
#endif
}

class Job {
 public:
  Job(const Request& request, const Machine& machine) : request_(&request), machine_(machine) {
    Ranks& ranks = machine.ranks;
    if (request.resume.empty()) scene_ = sceneOf(request, ranks);
    checkPaths(request, ranks);
    shard_ = request.resume.empty() ? std::make_unique<Shard>(scene_.params, machine)
                                    : loadSnapshot(request.resume, machine, scene_);
    firstStep_ = shard_->steps();
    lastStep_ = request.until.value_or(firstStep_ + request.steps);
    if (lastStep_ < firstStep_)
      throw SharedError("--until " + std::to_string(lastStep_) +
                        " is before the snapshot's step, " + std::to_string(firstStep_));
    if (!request.record.empty())
      recording_.emplace(request.record, ranks, scene_, firstStep_, request.every);
    if (!request.metrics.empty()) log_.emplace(request.metrics, ranks, firstStep_);
  }

  /// Returns the signal that cut it short, or 0.
  int takeSteps() {
    Ranks& ranks = machine_.ranks;
    Progress progress(lastStep_ - firstStep_,
                      ranks.isFirst() && (request_->progress || isatty(STDERR_FILENO) != 0));
    const double start = secondsNow();
    double savedAt = start;
    int signal = 0;
    while (shard_->steps() < lastStep_ && signal == 0) {
      shard_->step();
      // Clocks and signals differ by rank, and all must come to the same decision.
      machine_.timers.enter(Phase::balance);
      std::array<double, 2> news{static_cast<double>(stopSignal), secondsNow() - savedAt};
      ranks.max(news);
      signal = static_cast<int>(news[0]);

      machine_.timers.enter(Phase::output);
      if (shard_->steps() % request_->every == 0) takeNotes();
      if (!request_->snapshot.empty() && news[1] >= request_->checkpointSeconds) {
        checkpoint(request_->snapshot);
        savedAt = secondsNow();
      }
      progress.show(shard_->steps() - firstStep_);
    }
    steppingSeconds_ = secondsNow() - start;
    return shard_->steps() < lastStep_ ? signal : 0;
  }

  void save() {
    Ranks& ranks = machine_.ranks;
    machine_.timers.enter(Phase::output);
    const bool isCutShort = shard_->steps() < lastStep_;
    const std::string path = request_->snapshot.empty() && isCutShort ? ranks.share(unusedName(), 0)
                                                                      : request_->snapshot;
    checkpoint(path);
    if (isCutShort && ranks.isFirst()) {
      const std::string advice = "stopped at step " + std::to_string(shard_->steps()) +
                                 "; to go on, use --resume " + path + " --until " +
                                 std::to_string(lastStep_);
      std::fprintf(stderr, "flockwork: %s\n", advice.c_str());
    }
    if (!request_->output.empty()) saveBoids(request_->output, ranks, *shard_);
  }

  Json summary() {
    Ranks& ranks = machine_.ranks;
    machine_.timers.enter(Phase::output);
    auto seconds = machine_.timers.seconds();
    ranks.sum(seconds);
    Json phases;
    for (std::size_t phase = 0; phase < seconds.size(); ++phase)
      phases[kPhaseNames[phase]] = seconds[phase] / ranks.size();
    const auto taken = shard_->steps() - firstStep_;
    return {{"count", scene_.params.count},
            {"steps", taken},
            {"step", shard_->steps()},
            {"interrupted", shard_->steps() < lastStep_},
            {"ranks", ranks.size()},
            {"threads", machine_.executor.threads()},
            {"vectors", machine_.vectors.name},
            {"msPerStep", taken > 0 ? 1000 * steppingSeconds_ / static_cast<double>(taken) : 0},
            {"seconds", phases},
            {"boidsByRank", ranks.gather(shard_->population().owned)},
            {"ghostsByRank", ranks.gather(shard_->population().ghosts)},
            {"peakBytesByRank", ranks.gather(peakBytes())}};
  }

 private:
  void takeNotes() {
    const std::uint64_t step = shard_->steps();
    if (recording_) recording_->add(*shard_);
    if (log_)
      log_->add(step, static_cast<double>(step) * scene_.params.timeStep, shard_->measure());
  }

  /// The snapshot comes last, so that it is never ahead of what a resumed run adds to.
  void checkpoint(const std::string& path) {
    if (recording_) recording_->sync();
    if (log_) log_->sync();
    if (!path.empty()) saveSnapshot(path, machine_.ranks, scene_, *shard_);
  }

  [[nodiscard]] std::string unusedName() const {
    std::string name = "flockwork-" + std::to_string(shard_->steps());
    while (std::filesystem::exists(name + ".snapshot")) name += '_';
    return name + ".snapshot";
  }

  const Request* request_;
  Machine machine_;
  Scene scene_;
  std::unique_ptr<Shard> shard_;
  std::uint64_t firstStep_ = 0;
  std::uint64_t lastStep_ = 0;
  double steppingSeconds_ = 0;
  std::optional<Recording> recording_;
  std::optional<MetricsLog> log_;
};

}  // namespace

int run(const Request& request, Ranks& ranks) {
  catchSignals();
  Timers timers;
  Threads threads(threadsFor(request, ranks));
  Job job(request, {ranks, threads, vectorsFor(request, ranks), timers});
  const int signal = job.takeSteps();
  job.save();
  const std::string summary = job.summary().dump(2);
  if (ranks.isFirst()) std::puts(summary.c_str());
  return signal == 0 ? 0 : 128 + signal;
}

}  // namespace flockwork
