#include <CLI/CLI.hpp>
#include <cstdio>
#include <iostream>
#include <memory>

#include "cli/run.hpp"
#include "scene/json_text.hpp"
#include "scene/names.hpp"
#include "scene/parameters.hpp"
#include "scene/presets.hpp"

namespace flockwork {

namespace {

constexpr int kBadUsage = 2;

constexpr const char* kExamples = R"(Examples:
  flockwork run --preset starlings --set count=100000 --steps 600 --output final.csv
  flockwork run scene.json --steps 3600 --record run.npy --every 4 --metrics metrics.csv
  mpirun -n 4 flockwork run --set count=10000000 --steps 1000 --snapshot run.snapshot
  flockwork run --resume run.snapshot --until 1000 --snapshot run.snapshot)";

void addRunOptions(CLI::App& run, Request& request) {
  const auto upTo = [](std::int64_t least, std::int64_t most) {
    return CLI::Range(least, most).description("");
  };
  constexpr std::int64_t kMostSteps = 1'000'000'000'000;
  const CLI::Validator named(
      [](const std::string& text) { return text.empty() ? "it is empty" : ""; }, "");
  const auto addName = [&](const char* name, std::string& text, const char* kind,
                           const char* help) {
    return run.add_option(name, text, help)->type_name(kind)->check(named);
  };

  auto* const file =
      addName("scene", request.sceneFile, "FILE", "A scene, as the playground saves it");
  auto* const preset = addName("--preset", request.preset, "NAME", "See `flockwork presets`");
  auto* const set =
      run.add_option("--set", request.settings, "Overrides one key; see `flockwork parameters`")
          ->type_name("KEY=VALUE")
          ->allow_extra_args(false);
  addName("--resume", request.resume, "FILE",
          "Goes on from a snapshot, and adds to its run's recording and metrics")
      ->excludes(file, preset, set);

  auto* const length = run.add_option_group("Length")->require_option(1);
  length->add_option("--steps", request.steps, "How many steps to take")
      ->type_name("N")
      ->check(upTo(0, kMostSteps));
  length->add_option("--until", request.until, "The step to end at, counted from the very start")
      ->type_name("N")
      ->check(upTo(0, kMostSteps));

  addName("--output", request.output, "FILE", "The final state, as CSV");
  addName("--record", request.record, "FILE", "Frames, as a .npy of shape (frames, boids, 9)");
  addName("--metrics", request.metrics, "FILE", "Measures, as CSV");
  run.add_option("--every", request.every, "Records and measures every K-th step (1)")
      ->type_name("K")
      ->check(upTo(1, kMostSteps));
  auto* const snapshot = addName("--snapshot", request.snapshot, "FILE",
                                 "All state: at checkpoints, on Ctrl-C and at the end");
  run.add_option("--checkpoint-every", request.checkpointSeconds,
                 "Seconds between checkpoints (60)")
      ->type_name("SECONDS")
      ->check(CLI::Range(0.0, 1e9).description(""))
      ->needs(snapshot);

  run.add_option("--threads", request.threads, "For each rank (its share of the cores)")
      ->type_name("T")
      ->check(upTo(1, 1024));
  addName("--vectors", request.vectors, "NAME",
          "avx512, avx2 or portable (the widest that the CPU has)");
  run.add_flag("--progress", request.progress,
               "Shows the bar even off a terminal, as under mpirun");
}

void listPresets() {
  const Json presets = parseJson(kPresetsJson);
  for (const auto& [name, keys] : presets.items())
    std::printf("%-16s %5d boids in %dD\n", name.c_str(), keys.value("count", 0),
                keys.value("dimensions", 3));
}

void listParameters() {
  for (const Parameter& row : parameters()) {
    const auto* const choice = std::get_if<Choice>(&row.field);
    std::cout << row.name << " = " << row.initial << "   ("
              << (choice != nullptr ? listNames(choice->names)
                                    : quote(row.legal.min) + " to " + quote(row.legal.max))
              << (row.unit.empty() ? "" : " ") << row.unit << ")\n    " << row.help << '\n';
  }
}

int execute(int argc, char** argv, Ranks& ranks) {
  CLI::App app("Steps a flock of boids exactly, on OpenMP threads and MPI ranks.", "flockwork");
  app.set_version_flag("--version", "flockwork " FLOCKWORK_VERSION);
  app.require_subcommand(1)->footer(kExamples);
  app.get_formatter()->enable_footer_formatting(false);
  Request request;
  CLI::App* const running =
      app.add_subcommand("run", "Steps a flock, and prints a summary as JSON");
  addRunOptions(*running, request);
  const CLI::App* const presets = app.add_subcommand("presets", "Lists the presets");
  app.add_subcommand("parameters", "Lists the keys of a scene, with their defaults and ranges");

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    if (ranks.isFirst()) app.exit(error);
    return error.get_exit_code() == 0 ? 0 : kBadUsage;
  }
  if (running->parsed()) return run(request, ranks);
  if (ranks.isFirst()) (presets->parsed() ? listPresets : listParameters)();
  return 0;
}

}  // namespace

}  // namespace flockwork

int main(int argc, char** argv) {
  using namespace flockwork;
  std::unique_ptr<Ranks> ranks;
  try {
    ranks = Ranks::join();
    return execute(argc, argv, *ranks);
  } catch (const SharedError& error) {
    if (ranks->isFirst()) std::fprintf(stderr, "flockwork: %s\n", error.what());
  } catch (const std::exception& error) {
    std::fprintf(stderr, "flockwork: %s\n", messageOf(error).c_str());
    if (ranks) ranks->abandon();
  }
  return 1;
}
