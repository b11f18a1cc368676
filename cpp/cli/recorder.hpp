#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "cli/output.hpp"
#include "cli/sample.hpp"
#include "formats/recording.hpp"

namespace flockwork {

/// Writes a recording. Its header counts a frame only once that is whole, so the file can be opened
/// whenever the run is cut short. It changes no file before `open`.
class Recorder {
 public:
  Recorder(Ranks& ranks, const std::string& path) : ranks_(&ranks), output_(ranks, path) {}

  /// This comes first, with the flock as the run starts.
  void expect(const Scene& scene, const Subdomain& flock, std::uint64_t every);

  /// Will keep the frames up to `step` of any recording that is there. Throws if that cannot be of
  /// this run.
  std::optional<Sample> resumeAt(std::uint64_t step);

  /// It adds the start only to a recording that has no frame yet.
  void open(const Subdomain& flock, bool addsStart);
  void add(const Subdomain& flock);
  void sync();

 private:
  [[noreturn]] void reject(std::uint64_t step, const std::string& cause = "") const;
  [[nodiscard]] Sample sampleOf(std::uint64_t frame, std::uint64_t step) const;

  Ranks* ranks_;
  Output output_;
  RecordingHeader header_{};
  bool dropsFrames_ = false;
  std::unique_ptr<File> file_;
};

}  // namespace flockwork
