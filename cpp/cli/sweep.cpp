#include "cli/sweep.hpp"

#include <algorithm>
#include <boost/crc.hpp>
#include <cstdio>
#include <memory>

#include "cli/farm.hpp"
#include "cli/inputs.hpp"
#include "cli/machine.hpp"
#include "cli/output.hpp"
#include "cli/signals.hpp"
#include "cli/sweep_table.hpp"
#include "cli/varied.hpp"
#include "cli/warnings.hpp"
#include "core/step/whole_flock.hpp"
#include "formats/tables.hpp"
#include "mpi/timers.hpp"
#include "parallel/thread_pool.hpp"
#include "scene/scene.hpp"

namespace flockwork {

namespace {

/// The slow measures are taken at most this often in a run.
constexpr std::uint64_t kSlowSamples = 10;

/// The runs of a sweep, all of whose scenes have been checked.
class Experiment {
 public:
  Experiment(const SweepRequest& request, const Inputs& inputs, const Vectors& vectors, bool speaks)
      : request_(&request),
        inputs_(&inputs),
        vectors_(&vectors),
        varied_(request.varied, inputs.overrides) {
    if (request.every > request.steps)
      throw FlockError("nothing would be measured, as --steps is less than --every");
    // Only what holds for every run is said.
    std::vector<std::string> warnings;
    for (std::uint32_t run = 0; run < runs(); ++run) {
      const Scene scene = sceneOf(run);
      const std::string columns = MetricsRow::heading(scene.params, true);
      if (run == 0) columns_ = columns;
      haveSameColumns_ = haveSameColumns_ && columns == columns_;
      const std::vector own = warningsOf(inputs, scene.params, varied_.keysOf(run));
      if (run == 0) warnings = own;
      std::erase_if(warnings, [&](const auto& one) { return std::ranges::count(own, one) == 0; });
      const std::string text = writeScene(scene);
      checksum_.process_bytes(text.data(), text.size());
    }
    if (!haveSameColumns_) columns_ = MetricsRow::heading({}, true);
    if (speaks) std::ranges::for_each(warnings, warn);
    checksum_.process_bytes(inputs.initialText.data(), inputs.initialText.size());
    for (const auto& [name, mesh] : inputs.meshes)
      checksum_.process_bytes(mesh->vertices().data(), mesh->vertices().size_bytes());
  }

  [[nodiscard]] std::uint32_t runs() const { return varied_.runs(); }

  [[nodiscard]] std::string heading() const {
    std::string measures = columns_.substr(std::string_view("step,time,").size());
    // It may be a varied key too.
    if (const std::size_t at = measures.find(",count,"); at != std::string::npos)
      measures.replace(at + 1, 5, "survivors");
    return varied_.heading() + measures;
  }

  /// Sweeps that have the same one give the same rows.
  [[nodiscard]] std::string identity() const {
    return Json::array({FLOCKWORK_VERSION, checksum_.checksum(), varied_.heading(),
                        request_->settle, request_->steps, request_->every,
                        request_->groupRadius.value_or(0)})
        .dump();
  }

  [[nodiscard]] std::string rowOf(std::uint32_t run, const Farm::Worker& worker) const {
    const Scene scene = sceneOf(run);
    ThreadPool pool(worker.threads);
    WholeFlock flock(scene.params, scene.params.count, pool, *vectors_);
    if (inputs_->initial) flock.restore(scene.params, inputs_->initial->stateIn(scene.params));
    const auto advance = [&](std::uint64_t steps) {
      for (; steps > 0 && !worker.isOver() && flock.step(&worker.isOver); --steps) worker.tick();
      return steps == 0;
    };
    if (!advance(request_->settle)) return "";

    const std::uint64_t samples = request_->steps / request_->every;
    const std::uint64_t slowSamples = std::min(samples, kSlowSamples);
    std::vector<double> sums(
        MetricsRow::widthFor(haveSameColumns_ ? scene.params : Params(), false));
    SlowMeasures slowSums{};
    const auto add = [](auto& to, const auto& values) {
      for (std::size_t at = 0; at < to.size(); ++at) to[at] += values[at];
    };
    for (std::uint64_t sample = 1; sample <= samples; ++sample) {
      if (!advance(request_->every)) return "";
      add(sums, MetricsRow::of(flock).measures);
      if (sample * slowSamples / samples > (sample - 1) * slowSamples / samples)
        add(slowSums, slowMeasuresOf(flock.groups(request_->groupRadius), flock.correlation({})));
    }
    std::string row = varied_.cellsOf(scene);
    for (const double sum : sums) appendCell(row, sum / static_cast<double>(samples));
    for (const double sum : slowSums) appendCell(row, sum / static_cast<double>(slowSamples));
    row.pop_back();
    return row;
  }

 private:
  [[nodiscard]] Scene sceneOf(std::uint32_t run) const {
    return inputs_->scene(varied_.keysOf(run));
  }

  const SweepRequest* request_;
  const Inputs* inputs_;
  const Vectors* vectors_;
  Varied varied_;
  /// Species have columns only if every run has the same ones.
  std::string columns_;
  bool haveSameColumns_ = true;
  boost::crc_32_type checksum_;
};

}  // namespace

int sweep(const SweepRequest& request, Ranks& ranks) {
  const double start = secondsNow();
  const Inputs inputs(request, ranks);
  const Vectors& vectors = vectorsFor(request, ranks);
  std::unique_ptr<Experiment> experiment;
  ranks.together([&] {
    experiment = std::make_unique<Experiment>(request, inputs, vectors, ranks.isFirst());
    requireDistinctFiles(inputsOf(request), {{"--output", request.output}});
  });
  catchSignals();
  const Output claim(ranks, request.output);
  std::unique_ptr<SweepTable> table;
  std::vector<std::uint32_t> runs;
  ranks.first([&] {
    requireSameKind({"--output", request.output});
    table = std::make_unique<SweepTable>(request.output, experiment->identity(),
                                         experiment->heading(), experiment->runs());
    runs = table->missing();
  });
  runs = ranks.gatherLists<std::uint32_t>(runs);

  const Farm farm{
      [&](std::uint32_t run, const Farm::Worker& worker) { return experiment->rowOf(run, worker); },
      [&](std::uint32_t run, const std::string& row) { table->add(run, row); },
      threadsFor(request, ranks), request.settle + request.steps / request.every * request.every,
      showsProgress(request, ranks)};
  const int signal = farm.carryOut(runs, ranks);
  ranks.first([&] {
    table->close();
    const std::size_t finished = experiment->runs() - table->missing().size();
    if (signal != 0) {
      std::fprintf(
          stderr,
          "flockwork: stopped after %zu of %u runs; to go on, give the same command again\n",
          finished, experiment->runs());
    }
    const Json summary{{"runs", experiment->runs()},
                       {"finished", finished},
                       {"finishedBefore", experiment->runs() - runs.size()},
                       {"interrupted", signal != 0},
                       {"ranks", ranks.size()},
                       {"threads", farm.threads},
                       {"seconds", secondsNow() - start}};
    std::puts(summary.dump(2).c_str());
  });
  return signal == 0 ? 0 : 128 + signal;
}

}  // namespace flockwork
