#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "cli/output.hpp"
#include "cli/request.hpp"
#include "cli/sample.hpp"
#include "formats/tables.hpp"

namespace flockwork {

/// Writes a row for each step that is measured. It changes no file before `open`.
class MetricsLog {
 public:
  MetricsLog(Ranks& ranks, const Request& request)
      : ranks_(&ranks), request_(&request), output_(ranks, request.metrics) {}

  /// Will keep the rows up to `step` of any log that is there. Throws if that cannot be of this
  /// run.
  std::optional<Sample> resumeAt(std::uint64_t step, std::uint64_t every, const Params& params);

  /// It adds the start only to a log that has no row yet.
  void open(Subdomain& flock, bool addsStart);
  void add(Subdomain& flock);
  void sync();

 private:
  [[noreturn]] void reject(const std::string& cause) const;
  MetricsRow rowOf(Subdomain& flock) const;
  std::optional<MetricsRow> findEnd(std::uint64_t step, std::uint64_t every, const Params& params);

  Ranks* ranks_;
  const Request* request_;
  Output output_;
  /// These are on the first rank only.
  std::unique_ptr<File> file_;
  std::uint64_t end_ = 0;
  bool dropsRows_ = false;
};

}  // namespace flockwork
