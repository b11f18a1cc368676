#pragma once

#include <CLI/CLI.hpp>
#include <cctype>
#include <cmath>
#include <string>

#include "cli/request.hpp"
#include "scene/values.hpp"

// The options of each subcommand. CLI11 is slow to compile, so only main.cpp includes this.
namespace flockwork {

inline constexpr const char* kNoMpi = "--no-mpi";
inline constexpr std::int64_t kMostSteps = 1'000'000'000'000;

/// CLI11 would read 010 as octal and "true" as 1. This leaves it only plain decimals, and its own
/// 0x, 0o and 0b.
inline CLI::Validator asMeant(bool isWhole) {
  const auto rewrite = [isWhole](std::string& text) -> std::string {
    if (isWhole && text.size() > 2 && text[0] == '0' && std::isalpha(text[1] & 0xff) != 0)
      return "";
    if (isAmbiguous(text, isWhole))
      return text + " is ambiguous; write no mark between thousands, and a point before decimals";
    std::string digits = text;
    std::erase_if(digits, [](char letter) { return letter == '_' || letter == '\''; });
    const std::optional<double> number = parseDecimal(digits);
    if (!number || (isWhole && *number != std::floor(*number)))
      return text + (isWhole ? " is not a whole number" : " is not a number");
    text = quote(*number);
    return "";
  };
  return {rewrite, ""};
}

template <class Number>
CLI::Option* addWhole(CLI::App& app, const char* name, Number& number, const char* kind,
                      std::int64_t least, std::int64_t most, const char* help) {
  const auto check = [read = asMeant(true), range = CLI::Range(least, most)](std::string& text) {
    const std::string fault = read(text);
    return fault.empty() ? range(text) : fault;
  };
  return app.add_option(name, number, help)->type_name(kind)->transform(CLI::Validator(check, ""));
}

inline CLI::Option* addDecimal(CLI::App& app, const char* name, std::optional<double>& number,
                               const char* kind, Limits limits, const char* help) {
  return app.add_option(name, number, help)
      ->type_name(kind)
      ->transform(asMeant(false))
      ->check(CLI::Range(limits.min, limits.max).description(""));
}

inline CLI::Option* addName(CLI::App& app, const char* name, std::string& text, const char* kind,
                            const char* help) {
  const CLI::Validator named(
      [](const std::string& given) { return given.empty() ? "it is empty" : ""; }, "");
  return app.add_option(name, text, help)->type_name(kind)->check(named);
}

inline CLI::Option* addPairs(CLI::App& app, const char* name, std::vector<std::string>& pairs,
                             const char* kind, const char* help) {
  return app.add_option(name, pairs, help)->type_name(kind)->allow_extra_args(false);
}

inline void addMachineOptions(CLI::App& app, MachineRequest& request) {
  addWhole(app, "--threads", request.threads, "T", 1, 1024,
           "For each rank (its share of the cores)");
  app.add_flag("--progress", request.progress,
               "Shows the bar even off a terminal, as under mpirun");
  app.add_flag(kNoMpi, "Makes this process a run of its own, whatever launched it");
}

inline void addSceneOptions(CLI::App& app, FlockRequest& request) {
  addName(app, "scene", request.sceneFile, "FILE", "A scene, as the playground saves it");
  addName(app, "--preset", request.preset, "NAME", "See `flockwork presets`");
  addPairs(app, "--set", request.settings, "KEY=VALUE",
           "Overrides one key; see `flockwork parameters`");
  addPairs(app, "--mesh", request.meshes, "NAME=FILE",
           "The .glb, .gltf or .obj file of a mesh obstacle");
  addName(app, "--initial", request.initial, "FILE", "The boids to start from, as CSV");
}

inline void addLastOptions(CLI::App& app, FlockRequest& request) {
  addDecimal(app, "--group-radius", request.groupRadius, "R", kLength,
             "Boids this near are in one group (as far as they see)");
  addName(app, "--vectors", request.vectors, "NAME",
          "avx512, avx2 or portable (the widest that the CPU has)");
  addMachineOptions(app, request);
}

inline void addOptions(CLI::App& run, Request& request) {
  addSceneOptions(run, request);
  addName(run, "--resume", request.resume, "FILE",
          "Goes on from a snapshot, and adds to its run's recording and metrics")
      ->excludes("scene", "--preset", "--initial");

  CLI::App& length = *run.add_option_group("Length")->require_option(1);
  addWhole(length, "--steps", request.steps, "N", 0, kMostSteps, "How many steps to take");
  addWhole(length, "--until", request.until, "N", 0, kMostSteps,
           "The step to end at, counted from the very start");

  addName(run, "--output", request.output, "FILE", "The final state, as CSV");
  addName(run, "--groups", request.groups, "FILE", "Each boid's final group, as CSV");
  addName(run, "--correlation", request.correlation, "FILE",
          "The final velocity correlation function, as CSV");
  addName(run, "--record", request.record, "FILE", "Frames, as a .npy of shape (frames, boids, 9)");
  auto* const metrics = addName(run, "--metrics", request.metrics, "FILE", "Measures, as CSV");
  run.add_flag("--all-measures", request.hasAllMeasures,
               "Adds the groups and the correlation length to the measures")
      ->needs(metrics);
  addWhole(run, "--every", request.every, "K", 1, kMostSteps,
           "Records and measures every K-th step (1)");
  run.add_flag("--include-start", request.includesStart, "Records and measures step 0 too");
  auto* const snapshot = addName(run, "--snapshot", request.snapshot, "FILE",
                                 "All state: at checkpoints, on Ctrl-C and at the end");
  addDecimal(run, "--checkpoint-every", request.checkpointSeconds, "SECONDS", {0, 1e9},
             "Seconds between checkpoints (60)")
      ->needs(snapshot);
  addLastOptions(run, request);
}

inline void addOptions(CLI::App& sweep, SweepRequest& request) {
  addSceneOptions(sweep, request);
  addPairs(sweep, "--vary", request.varied, "KEY=LIST",
           "A key's values, such as 1,2,5 or 1..20 or 0..1:0.25; every combination is run")
      ->required();
  addWhole(sweep, "--settle", request.settle, "N", 0, kMostSteps,
           "Steps to take first, unmeasured (0)");
  addWhole(sweep, "--steps", request.steps, "N", 1, kMostSteps, "Steps to measure after those")
      ->required();
  addWhole(sweep, "--every", request.every, "K", 1, kMostSteps, "Measures every K-th of them (1)");
  addName(sweep, "--output", request.output, "FILE", "A row for each run, as CSV")->required();
  addLastOptions(sweep, request);
}

inline void addOptions(CLI::App& cluster, ClusterRequest& request) {
  addName(cluster, "distances", request.distances, "FILE",
          "Lines of `AvB` and a distance, three columns, or a square matrix")
      ->required();
  addName(cluster, "--output", request.output, "FILE", "Each item's group, as CSV")->required();
  addName(cluster, "--record", request.record, "FILE", "The flock that found them, as a .npy");
  addWhole(cluster, "--seed", request.options.seed, "N", 0, UINT32_MAX,
           "Picks every random draw (1)");
  addWhole(cluster, "--replicas", request.options.replicas, "N", 1, 200,
           "How many flocks to compare (9)");
  addDecimal(cluster, "--kin-distance", request.options.kinDistance, "D", {1e-300, 1e300},
             "Items nearer than this are kin (found from the distances)");
  addMachineOptions(cluster, request);
}

}  // namespace flockwork
