#include "cli/plan.hpp"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "cli/inputs.hpp"
#include "cli/signals.hpp"
#include "cli/state_files.hpp"
#include "cli/warnings.hpp"
#include "scene/scene.hpp"

namespace flockwork {

namespace {

/// A snapshot holds its meshes. Giving the same ones again does no harm, as when a job is rerun.
Scene resumedScene(const SnapshotFile& saved, const Request& request, const Inputs& inputs) {
  for (const Obstacle& user : saved.scene().params.obstacles) {
    const auto given = inputs.meshes.find(user.mesh);
    if (given == inputs.meshes.end()) continue;
    if (!std::ranges::equal(given->second->vertices(), user.geometry->vertices()) ||
        !std::ranges::equal(given->second->triangles(), user.geometry->triangles())) {
      throw FlockError(request.resume + " holds another mesh called " + quote(user.mesh) +
                       "; leave out that --mesh to go on with it");
    }
  }
  if (inputs.overrides.empty()) return saved.scene();
  Scene changed = changeScene(saved.scene(), jsonText(inputs.overrides));
  bindMeshes(changed.params.obstacles, inputs.meshes);
  return changed;
}

void claimOutputs(const Request& request, Ranks& ranks, Plan& plan) {
  ranks.first([&] {
    std::vector inputs = inputsOf(request);
    inputs.emplace_back("--resume", request.resume);
    requireDistinctFiles(inputs, request.outputs());
  });
  const auto claim = [&](const std::string& path) {
    return path.empty() ? nullptr : std::make_unique<Output>(ranks, path);
  };
  plan.output = claim(request.output);
  plan.snapshot = claim(request.snapshot);
  plan.groups = claim(request.groups);
  plan.correlation = claim(request.correlation);
  if (!request.metrics.empty()) plan.metrics = std::make_unique<MetricsLog>(ranks, request);
  if (!request.record.empty()) plan.recorder = std::make_unique<Recorder>(ranks, request.record);
  // Only now that they are locked can no other run change what they hold.
  ranks.first([&] { std::ranges::for_each(request.outputs(), requireSameKind); });
}

/// Makes sure that the files which the flock will add to are its own. One that has nothing from the
/// snapshot's very step takes a trial run, up to its next row or frame.
void resume(const SnapshotFile& saved, const Request& request, const Machine& machine, Plan& plan) {
  std::vector<Sample> samples;
  const auto add = [&](std::optional<Sample> sample) {
    if (sample) samples.push_back(std::move(*sample));
  };
  if (plan.recorder) add(plan.recorder->resumeAt(saved.step()));
  if (plan.metrics) add(plan.metrics->resumeAt(saved.step(), request.every, plan.scene.params));
  std::ranges::sort(samples, {}, &Sample::step);

  const auto load = [&](const Params& params) {
    plan.flock.reset();
    plan.flock = saved.load(params, machine);
  };
  // What is from that very step was written before --set changed anything.
  if (!request.settings.empty() && !samples.empty() && samples[0].step == saved.step()) {
    load(saved.scene().params);
    for (; !samples.empty() && samples[0].step == saved.step(); samples.erase(samples.begin()))
      samples[0].requireMatch(*plan.flock);
    load(plan.scene.params);
  }
  const Deadline isOver = isAskedToStop;
  for (const Sample& sample : samples) {
    while (plan.flock->steps() < sample.step) {
      if (!plan.flock->step(&isOver) || stopSignalOf(machine.ranks) != 0)
        throw SharedError("stopped before the run began; no file has changed");
    }
    sample.requireMatch(*plan.flock);
  }
  if (plan.flock->steps() != saved.step()) load(plan.scene.params);
}

std::unique_ptr<Subdomain> newFlock(const Params& params, const Inputs& inputs,
                                    const Machine& machine) {
  if (!inputs.initial) return std::make_unique<Subdomain>(params, machine);
  FlockState state;
  machine.ranks.together([&] {
    if (inputs.initial) state = inputs.initial->stateIn(params);
  });
  return std::make_unique<Subdomain>(params, machine, state, rowsOf(state.population));
}

}  // namespace

Plan planFor(const Request& request, const Machine& machine) {
  Ranks& ranks = machine.ranks;
  Plan plan;
  std::optional<SnapshotFile> saved;
  if (!request.resume.empty()) saved.emplace(ranks, request.resume);
  const Inputs inputs(request, ranks);
  ranks.together(
      [&] { plan.scene = saved ? resumedScene(*saved, request, inputs) : inputs.scene(); });
  if (ranks.isFirst()) std::ranges::for_each(warningsOf(inputs, plan.scene.params), warn);
  plan.firstStep = saved ? saved->step() : 0;
  plan.lastStep = request.until.value_or(plan.firstStep + request.steps);
  if (plan.lastStep < plan.firstStep)
    throw SharedError("--until " + std::to_string(plan.lastStep) +
                      " is before the snapshot's step, " + std::to_string(plan.firstStep));
  claimOutputs(request, ranks, plan);
  plan.flock = saved ? saved->load(plan.scene.params, machine)
                     : newFlock(plan.scene.params, inputs, machine);
  if (plan.recorder) plan.recorder->expect(plan.scene, *plan.flock, request.every);
  if (saved) resume(*saved, request, machine, plan);
  return plan;
}

}  // namespace flockwork
