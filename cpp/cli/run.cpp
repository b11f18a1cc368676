#include "cli/run.hpp"

#include <sys/resource.h>

#include <array>
#include <cstdio>

#include "cli/gathered.hpp"
#include "cli/machine.hpp"
#include "cli/plan.hpp"
#include "cli/progress.hpp"
#include "cli/rescue.hpp"
#include "cli/signals.hpp"
#include "cli/state_files.hpp"
#include "scene/json_text.hpp"

#ifdef _OPENMP
#include "parallel/open_mp.hpp"
#else
#include "parallel/thread_pool.hpp"
#endif

namespace flockwork {

namespace {

#ifdef _OPENMP
using Threads = OpenMp;
#else
using Threads = ThreadPool;
#endif

constexpr double kCheckpointSeconds = 60;

std::uint64_t peakBytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
  return usage.ru_maxrss;
#else
  return static_cast<std::uint64_t>(usage.ru_maxrss) * 1024;
#endif
}

/// Carries out a plan.
class Job {
 public:
  Job(const Request& request, const Machine& machine, Plan plan)
      : request_(&request), machine_(machine), plan_(std::move(plan)) {
    const bool addsStart = request.includesStart && plan_.firstStep % request.every == 0;
    if (plan_.recorder) plan_.recorder->open(*plan_.flock, addsStart);
    if (plan_.metrics) plan_.metrics->open(*plan_.flock, addsStart);
  }

  /// Returns the signal that cut it short, or 0.
  int takeSteps() {
    Ranks& ranks = machine_.ranks;
    Subdomain& flock = *plan_.flock;
    Progress progress(plan_.lastStep - plan_.firstStep, showsProgress(*request_, ranks));
    const Deadline isOver = isAskedToStop;
    const double start = secondsNow();
    double savedAt = start;
    // Clocks and signals differ by rank, and all must come to the same decision.
    while (isUnfinished() && !ranks.any(isAskedToStop()) && flock.step(&isOver)) {
      machine_.timers.enter(Phase::output);
      caught_ += flock.catches().size();
      if (flock.steps() % request_->every == 0) {
        if (plan_.recorder) plan_.recorder->add(flock);
        if (plan_.metrics) plan_.metrics->add(flock);
      }
      const double interval = request_->checkpointSeconds.value_or(kCheckpointSeconds);
      if (plan_.snapshot && ranks.any(secondsNow() - savedAt >= interval)) {
        checkpoint();
        savedAt = secondsNow();
      }
      progress.show(flock.steps() - plan_.firstStep);
      machine_.timers.enter(Phase::balance);
    }
    steppingSeconds_ = secondsNow() - start;
    return isUnfinished() ? stopSignalOf(ranks) : 0;
  }

  /// One file that fails does not keep the others from being written.
  void save() {
    machine_.timers.enter(Phase::output);
    std::string failures;
    const auto attempt = [&](const auto& work) {
      try {
        work();
        return true;
      } catch (const SharedError& error) {
        failures += (failures.empty() ? "" : "; ") + std::string(error.what());
        return false;
      }
    };
    const bool isSaved = attempt([&] { checkpoint(); }) && plan_.snapshot;
    if (isUnfinished()) {
      attempt([&] {
        const std::string path =
            isSaved ? request_->snapshot : rescue(*request_, plan_, machine_.ranks);
        if (machine_.ranks.isFirst())
          std::fprintf(stderr, "flockwork: %s\n", adviceToGoOn(*request_, plan_, path).c_str());
      });
    }
    if (plan_.output) attempt([&] { saveBoids(*plan_.output, machine_.ranks, *plan_.flock); });
    if (plan_.groups || plan_.correlation) {
      attempt([&] {
        const Gathered whole(*plan_.flock, request_->groupRadius);
        slowMeasures_ = slowMeasuresOf(whole.groups, whole.correlation);
        attempt([&] { saveText(plan_.groups.get(), groupLines(whole.groups, whole.ids)); });
        saveText(plan_.correlation.get(), correlationLines(whole.correlation));
      });
    }
    if (!failures.empty()) throw SharedError(failures);
  }

  Json summary() {
    Ranks& ranks = machine_.ranks;
    machine_.timers.enter(Phase::output);
    auto seconds = machine_.timers.seconds();
    ranks.sum(seconds);
    std::array caught{static_cast<double>(caught_)};
    ranks.sum(caught);
    Json phases;
    for (std::size_t phase = 0; phase < seconds.size(); ++phase)
      phases[kPhaseNames[phase]] = seconds[phase] / ranks.size();
    const auto taken = plan_.flock->steps() - plan_.firstStep;
    Json summary{
        {"count", plan_.flock->params().count},
        {"caught", static_cast<std::uint64_t>(caught[0])},
        {"steps", taken},
        {"step", plan_.flock->steps()},
        {"interrupted", isUnfinished()},
        {"ranks", ranks.size()},
        {"threads", machine_.executor.threads()},
        {"vectors", machine_.vectors.name},
        {"msPerStep", taken > 0 ? 1000 * steppingSeconds_ / static_cast<double>(taken) : 0},
        {"seconds", phases},
        {"boidsByRank", ranks.gather(plan_.flock->population().owned)},
        {"ghostsByRank", ranks.gather(plan_.flock->population().ghosts)},
        {"peakBytesByRank", ranks.gather(peakBytes())}};
    for (std::size_t at = 0; slowMeasures_ && at < kSlowMeasures.size(); ++at)
      summary[kSlowMeasures[at]] = (*slowMeasures_)[at];
    return summary;
  }

 private:
  [[nodiscard]] bool isUnfinished() const { return plan_.flock->steps() < plan_.lastStep; }

  void saveText(const Output* output, const std::string& text) const {
    if (output == nullptr) return;
    output->replace([&](File& file) { machine_.ranks.first([&] { file.write(0, text); }); });
  }

  /// The snapshot comes last, so that it is never ahead of what a resumed run adds to.
  void checkpoint() const {
    if (plan_.recorder) plan_.recorder->sync();
    if (plan_.metrics) plan_.metrics->sync();
    if (plan_.snapshot) saveSnapshot(*plan_.snapshot, machine_.ranks, plan_.scene, *plan_.flock);
  }

  const Request* request_;
  Machine machine_;
  Plan plan_;
  double steppingSeconds_ = 0;
  std::optional<SlowMeasures> slowMeasures_;
  /// Among this rank's boids.
  std::uint64_t caught_ = 0;
};

}  // namespace

int run(const Request& request, Ranks& ranks) {
  catchSignals();
  Timers timers;
  Threads threads(threadsFor(request, ranks));
  const Machine machine{ranks, threads, vectorsFor(request, ranks), timers};
  Job job(request, machine, planFor(request, machine));
  const int signal = job.takeSteps();
  job.save();
  const std::string summary = job.summary().dump(2);
  if (ranks.isFirst()) std::puts(summary.c_str());
  return signal == 0 ? 0 : 128 + signal;
}

}  // namespace flockwork
