#include "cli/inputs.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "cli/hints.hpp"
#include "cli/mesh_files.hpp"
#include "cli/output.hpp"
#include "formats/recording.hpp"
#include "scene/scene.hpp"

namespace flockwork {

namespace {

Json overridesOf(const FlockRequest& request) {
  Json keys = Json::object();
  if (!request.preset.empty()) keys["preset"] = request.preset;
  for (const std::string& setting : request.settings) {
    const std::size_t sign = setting.find('=');
    if (sign == std::string::npos)
      throw FlockError("--set takes KEY=VALUE, but was given " + quote(setting));
    keys[setting.substr(0, sign)] = setting.substr(sign + 1);
  }
  return keys;
}

std::string sceneFileText(const std::string& path) {
  if (const std::string hint = hintFor(path); !hint.empty())
    throw FlockError("cannot read " + path + ": there is no such file; " + hint);
  std::string text = File(path, File::Mode::read).readUpTo(kMaxSceneBytes + 1);
  if (text.starts_with(kSnapshotMark))
    throw FlockError(path + " is a snapshot, not a scene; open it with --resume");
  if (RecordingHeader::read(text))
    throw FlockError(path + " is a recording, not a scene; drop it on the playground to watch it");
  if (path.ends_with(".csv") && text.find('{') == std::string::npos)
    throw FlockError(path + " is a table, not a scene; start from its boids with --initial");
  if (text.size() > kMaxSceneBytes)
    throw FlockError(path + " is too long for a scene; the limit is " +
                     std::to_string(kMaxSceneBytes) + " bytes");
  return text;
}

}  // namespace

std::string jsonText(const Json& keys) {
  return keys.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string readTable(const std::string& path, Ranks& ranks) {
  std::string text;
  ranks.first([&] {
    File file(path, File::Mode::read);
    if (file.size() > Csv::kMaxBytes)
      throw FlockError("cannot use " + path + ": it is longer than the limit of 1 GB");
    text = file.readUpTo(Csv::kMaxBytes + 1);
    if (text.starts_with(kSnapshotMark))
      throw FlockError(path + " is a snapshot, not a table; open it with --resume");
  });
  return ranks.share(std::move(text), 0);
}

Inputs::Inputs(const FlockRequest& request, Ranks& ranks) : initialPath(request.initial) {
  ranks.first([&] {
    if (!request.sceneFile.empty()) sceneText = sceneFileText(request.sceneFile);
  });
  sceneText = ranks.share(sceneText, 0);
  ranks.together([&] { overrides = overridesOf(request); });
  meshes = readMeshes(request.meshes, ranks);
  if (initialPath.empty()) return;
  initialText = readTable(initialPath, ranks);
  ranks.together([&] { reading(initialPath, [&] { initial.emplace(Csv(initialText)); }); });
}

Scene Inputs::scene(const Json& changes) const {
  Json keys = overrides;
  keys.update(changes);
  // What is wrong with the keys themselves is no fault of the table's.
  Scene made = readScene(sceneText, jsonText(keys));
  if (initial)
    made = reading(initialPath, [&] { return initial->sceneFor(sceneText, jsonText(keys)); });
  bindMeshes(made.params.obstacles, meshes);
  return made;
}

std::vector<NamedFile> inputsOf(const FlockRequest& request) {
  std::vector<NamedFile> inputs{{"the scene", request.sceneFile}, {"--initial", request.initial}};
  for (const std::string& mesh : request.meshes)
    inputs.emplace_back("--mesh", MeshFile::of(mesh).path);
  return inputs;
}

void requireDistinctFiles(std::vector<NamedFile> inputs, const std::vector<NamedFile>& outputs) {
  for (const NamedFile& output : outputs) {
    for (const auto& [name, path] : inputs) {
      const bool isMeant = name == "--resume" && output.first == "--snapshot";
      if (!isMeant && areOneFile(path, output.second))
        throw FlockError(name + " and " + output.first + " are both " + path);
    }
    inputs.push_back(output);
  }
}

void requireSameKind(const NamedFile& output) {
  const std::string& option = output.first;
  const std::string& path = output.second;
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return;
  // A file that may be written but not read passes as empty.
  std::string start(RecordingHeader::kMaxBytes, '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  const auto refuse = [&](const std::string& kind) {
    throw FlockError(path + " is a " + kind + ", and " + option +
                     " would write over it; name another file, or delete it");
  };
  if (option != "--snapshot" && start.starts_with(kSnapshotMark)) refuse("snapshot");
  if (option != "--record" && RecordingHeader::read(start)) refuse("recording");
}

}  // namespace flockwork
