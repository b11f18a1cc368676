#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <iostream>
#include <memory>

#include "cli/clustering.hpp"
#include "cli/export.hpp"
#include "cli/hints.hpp"
#include "cli/options.hpp"
#include "cli/run.hpp"
#include "cli/sweep.hpp"
#include "mpi/launcher.hpp"
#include "scene/json_text.hpp"
#include "scene/names.hpp"
#include "scene/parameters.hpp"
#include "scene/presets.hpp"
#include "scene/scene.hpp"
#include "scene/values.hpp"

namespace flockwork {

namespace {

constexpr int kBadUsage = 2;

constexpr const char* kExamples = R"(Examples:
  flockwork run --preset starlings --set count=100000 --steps 600 --output final.csv
  flockwork run scene.json --steps 3600 --record run.npy --every 4 --metrics metrics.csv
  flockwork sweep --preset vicsek --vary angularNoise=0..300:30 --vary seed=1..5 \
      --settle 1000 --steps 1000 --output sweep.csv
  flockwork cluster distances.csv --output groups.csv
  flockwork export run.npy --output run.usda
  mpirun -n 4 flockwork run --set count=10000000 --steps 1000 --snapshot run.snapshot
  flockwork run --resume run.snapshot --until 1000 --snapshot run.snapshot)";

void listPresets() {
  const Json presets = parseJson(kPresetsJson);
  for (const auto& [name, keys] : presets.items())
    std::printf("%-16s %5d boids in %dD\n", name.c_str(), keys.value("count", 0),
                keys.value("dimensions", 3));
}

std::string spelled(const Json& value) {
  if (!value.is_array()) return quote(value);
  std::string items;
  for (const Json& item : value) items += (items.empty() ? "" : ", ") + quote(item);
  return "[" + items + "]";
}

void listParameters() {
  for (const Parameter& row : parameters()) {
    const auto* const choice = std::get_if<Choice>(&row.field);
    const ParameterNotes& notes = notesOn(row);
    std::cout << row.name << " = " << spelled(valueOf(row, Params())) << "   ("
              << (choice != nullptr ? listNames(choice->names)
                                    : quote(row.legal.min) + " to " + quote(row.legal.max))
              << (notes.unit.empty() ? "" : " ") << notes.unit << ")\n    " << notes.help;
    const std::vector ignoring = modelsThatIgnore(row);
    std::cout << (ignoring.empty() ? "" : " The model " + listNames(ignoring) + " ignores it.")
              << '\n';
  }
}

std::string nearestOption(const CLI::App& run, std::string_view written) {
  std::vector groups = run.get_subcommands([](const CLI::App*) { return true; });
  groups.push_back(&run);
  std::vector<std::string_view> names;
  for (const CLI::App* group : groups) {
    for (const CLI::Option* option : group->get_options())
      names.insert(names.end(), option->get_lnames().begin(), option->get_lnames().end());
  }
  return "--" + std::string(nearestName(names, written));
}

/// CLI11 looks for unknown options last, so it would report `--step 10` as a lack of `--steps`.
std::string usageFault(const CLI::App& run, const std::string& fault) {
  std::vector strays = run.remaining();
  for (const std::string& stray : strays) {
    if (stray == "--") break;
    if (!stray.starts_with('-')) continue;
    const std::string name = stray.substr(0, stray.find('='));
    if (!name.starts_with("--")) return "unknown option " + name;
    for (const Parameter& row : parameters()) {
      if (findName({&row.name, 1}, name) && run.get_option_no_throw("--set") != nullptr)
        return "unknown option " + name + "; write --set " + std::string(row.name) + "=VALUE";
    }
    return "unknown option " + name + "; did you mean " + nearestOption(run, name) + "?";
  }
  const CLI::Option* const scenes = run.get_option_no_throw("scene");
  if (scenes == nullptr) return fault;
  for (const std::string& scene : scenes->results()) strays.push_back(scene);
  for (const std::string& stray : strays) {
    if (const std::string hint = hintFor(stray); !hint.empty()) return (fault + "; ").append(hint);
  }
  return fault;
}

int execute(int argc, char** argv, Ranks& ranks) {
  CLI::App app("Steps a flock of boids exactly, on OpenMP threads and MPI ranks.", "flockwork");
  app.set_version_flag("--version", "flockwork " FLOCKWORK_VERSION);
  app.require_subcommand(1)->footer(kExamples);
  app.get_formatter()->enable_footer_formatting(false);
  Request request;
  CLI::App* const running =
      app.add_subcommand("run", "Steps a flock, and prints a summary as JSON");
  addOptions(*running, request);
  SweepRequest sweepRequest;
  CLI::App* const sweeping =
      app.add_subcommand("sweep", "Measures a run for each combination of some keys' values");
  addOptions(*sweeping, sweepRequest);
  ClusterRequest clusterRequest;
  CLI::App* const clustering =
      app.add_subcommand("cluster", "Sorts items into groups by flocking, from their distances");
  addOptions(*clustering, clusterRequest);
  std::string recording;
  std::string exported;
  CLI::App* const exporting =
      app.add_subcommand("export", "Turns a recording into OpenUSD, for Blender or Houdini");
  exporting->add_option("recording", recording, "What --record wrote")
      ->type_name("FILE")
      ->required();
  exporting->add_option("--output", exported, "The .usda file to write")
      ->type_name("FILE")
      ->required();
  const CLI::App* const presets = app.add_subcommand("presets", "Lists the presets");
  app.add_subcommand("parameters", "Lists the keys of a scene, with their defaults and ranges");
  app.failure_message([&](const CLI::App* failed, const CLI::Error& error) {
    const std::vector chosen = app.get_subcommands();
    const CLI::Error plainer(error.get_name(),
                             usageFault(chosen.empty() ? *running : *chosen[0], error.what()));
    return CLI::FailureMessage::simple(failed, plainer);
  });

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    if (ranks.isFirst()) app.exit(error);
    return error.get_exit_code() == 0 ? 0 : kBadUsage;
  }
  for (const CLI::App* const command : {running, sweeping, clustering}) {
    if (command->parsed() && command->count(kNoMpi) == 0) requireMatchingLauncher(ranks);
  }
  if (running->parsed()) return run(request, ranks);
  if (sweeping->parsed()) return sweep(sweepRequest, ranks);
  if (clustering->parsed()) return cluster(clusterRequest, ranks);
  if (exporting->parsed()) {
    exportRecording(recording, exported, ranks);
    return 0;
  }
  if (ranks.isFirst()) (presets->parsed() ? listPresets : listParameters)();
  return 0;
}

}  // namespace

}  // namespace flockwork

int main(int argc, char** argv) {
  using namespace flockwork;
  std::unique_ptr<Ranks> ranks;
  try {
    // Ranks join before the arguments are parsed, so that only the first reports bad usage.
    const bool staysAlone = std::count(argv, argv + argc, std::string_view(kNoMpi)) > 0;
    ranks = staysAlone ? std::make_unique<Ranks>() : Ranks::join();
    const int status = execute(argc, argv, *ranks);
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return status;
    std::perror("flockwork: cannot write standard output");
  } catch (const SharedError& error) {
    if (ranks->isFirst()) std::fprintf(stderr, "flockwork: %s\n", error.what());
  } catch (const std::exception& error) {
    std::fprintf(stderr, "flockwork: %s\n", messageOf(error).c_str());
    if (ranks) ranks->abandon();
  }
  return 1;
}
