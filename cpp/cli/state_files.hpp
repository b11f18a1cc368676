#pragma once

#include <memory>
#include <string>

#include "cli/output.hpp"
#include "formats/snapshot.hpp"
#include "mpi/subdomain.hpp"

// The files that hold every boid at one step. Each rank reads and writes only a part.
namespace flockwork {

/// A snapshot that is intact. It stays open, so a run that replaces the file does not disturb it.
class SnapshotFile {
 public:
  SnapshotFile(Ranks& ranks, const std::string& path);

  [[nodiscard]] const Scene& scene() const { return scene_; }
  [[nodiscard]] std::uint64_t step() const { return reader_->step(); }
  /// As `WholeFlock::set` would leave it, if these are not the parameters that it was saved with.
  [[nodiscard]] std::unique_ptr<Subdomain> load(const Params& params, const Machine& machine) const;

 private:
  std::unique_ptr<SnapshotReader> reader_;
  Scene scene_;
  FlockState state_;
};

void saveSnapshot(const Output& output, Ranks& ranks, const Scene& scene, const Subdomain& flock);

/// As CSV, in order of id.
void saveBoids(const Output& output, Ranks& ranks, const Subdomain& flock);

}  // namespace flockwork
