#include "cli/request.hpp"

#include <array>
#include <filesystem>
#include <utility>

#include "cli/file.hpp"
#include "scene/json_text.hpp"
#include "scene/snapshot.hpp"

namespace flockwork {

namespace {

std::string overridesOf(const Request& request) {
  Json keys = Json::object();
  if (!request.preset.empty()) keys["preset"] = request.preset;
  for (const std::string& setting : request.settings) {
    const std::size_t sign = setting.find('=');
    if (sign == std::string::npos)
      throw FlockError("--set takes KEY=VALUE, but was given " + quote(setting));
    keys[setting.substr(0, sign)] = setting.substr(sign + 1);
  }
  return keys.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string sceneFileText(const std::string& path) {
  std::string text = File(path, File::Mode::read).readUpTo(kMaxSceneBytes + 1);
  if (text.starts_with(kSnapshotMark))
    throw FlockError(path + " is a snapshot, not a scene; open it with --resume");
  if (text.size() > kMaxSceneBytes)
    throw FlockError(path + " is too long for a scene; the limit is " +
                     std::to_string(kMaxSceneBytes) + " bytes");
  return text;
}

bool areOneFile(const std::string& a, const std::string& b) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  if (a.empty() || b.empty() || fs::is_character_file(a, ignored)) return false;
  return fs::equivalent(a, b, ignored) ||
         fs::weakly_canonical(fs::absolute(a)) == fs::weakly_canonical(fs::absolute(b));
}

}  // namespace

Scene sceneOf(const Request& request, Ranks& ranks) {
  std::string text = "{}";
  ranks.first([&] {
    if (!request.sceneFile.empty()) text = sceneFileText(request.sceneFile);
  });
  text = ranks.share(text, 0);
  Scene scene;
  ranks.together([&] { scene = readScene(text, overridesOf(request)); });
  return scene;
}

void checkPaths(const Request& request, Ranks& ranks) {
  using Named = std::pair<std::string, std::string>;
  const std::array outputs{Named{"--output", request.output}, Named{"--record", request.record},
                           Named{"--metrics", request.metrics},
                           Named{"--snapshot", request.snapshot}};
  std::vector others{Named{"the scene", request.sceneFile}, Named{"--resume", request.resume}};
  for (const Named& output : outputs) {
    if (output.second.empty()) continue;
    requireWritable(ranks, output.second);
    ranks.first([&] {
      for (const auto& [name, path] : others) {
        const bool isMeant = name == "--resume" && output.first == "--snapshot";
        if (!isMeant && areOneFile(path, output.second))
          throw FlockError(name + " and " + output.first + " are both " + path);
      }
    });
    others.push_back(output);
  }
}

}  // namespace flockwork
