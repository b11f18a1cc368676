#include "cli/rescue.hpp"

#include <filesystem>
#include <system_error>
#include <vector>

#include "cli/state_files.hpp"
#include "scene/json_text.hpp"

namespace flockwork {

namespace {

namespace fs = std::filesystem;

/// The current folder, those of the outputs, and the temporary one.
std::vector<fs::path> foldersToTry(const Request& request) {
  std::vector<fs::path> folders{""};
  std::error_code failed;
  for (const auto& [option, path] : request.outputs()) {
    if (!path.empty() && !fs::is_character_file(path, failed))
      folders.push_back(fs::path(path).parent_path());
  }
  const fs::path temporary = fs::temp_directory_path(failed);
  folders.push_back(failed ? "/tmp" : temporary);
  return folders;
}

/// Other runs may stop at the same step, in the same folder.
std::unique_ptr<Output> claimNewName(const fs::path& folder, std::uint64_t step, Ranks& ranks) {
  std::string stem = ranks.share(folder / ("flockwork-" + std::to_string(step)), 0);
  for (int refusals = 0;; stem += '_') {
    const std::string path = stem + ".snapshot";
    const auto isTaken = [&] {
      std::error_code ignored;
      return ranks.any(fs::exists(fs::symlink_status(path, ignored)));
    };
    if (isTaken()) continue;
    try {
      auto output = std::make_unique<Output>(ranks, path);
      if (!isTaken()) return output;
    } catch (const SharedError&) {
      if (++refusals == 64) throw;
    }
  }
}

std::string forShell(const std::string& word) {
  constexpr const char* kPlain =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-+.,/:@%";
  if (word.find_first_not_of(kPlain) == std::string::npos) return word;
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? R"('\'')" : std::string(1, letter);
  return quoted + "'";
}

}  // namespace

std::string rescue(const Request& request, const Plan& plan, Ranks& ranks) {
  std::string firstFailure;
  for (const fs::path& folder : foldersToTry(request)) {
    try {
      const auto output = claimNewName(folder, plan.flock->steps(), ranks);
      saveSnapshot(*output, ranks, plan.scene, *plan.flock);
      return output->path();
    } catch (const SharedError& error) {
      if (firstFailure.empty()) firstFailure = error.what();
    }
  }
  throw SharedError("the run could not be saved in any folder: " + firstFailure);
}

std::string adviceToGoOn(const Request& request, const Plan& plan, const std::string& snapshot) {
  std::string advice = "stopped at step " + std::to_string(plan.flock->steps()) +
                       "; to go on, use --resume " + forShell(snapshot) + " --until " +
                       std::to_string(plan.lastStep);
  for (const auto& [option, path] : request.outputs()) {
    if (!path.empty()) advice += " " + option + " " + forShell(path);
  }
  if (request.every != 1) advice += " --every " + std::to_string(request.every);
  if (request.hasAllMeasures) advice += " --all-measures";
  if (request.groupRadius) advice += " --group-radius " + quote(*request.groupRadius);
  if (request.checkpointSeconds)
    advice += " --checkpoint-every " + quote(*request.checkpointSeconds);
  return advice;
}

}  // namespace flockwork
