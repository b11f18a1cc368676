#include "cli/machine.hpp"

#include <unistd.h>

#include <algorithm>
#include <thread>

#include "scene/values.hpp"

#ifdef _OPENMP
#include <omp.h>
#endif

namespace flockwork {

std::uint32_t threadsFor(const MachineRequest& request, const Ranks& ranks) {
  if (request.threads > 0) return request.threads;
  std::uint32_t share = std::thread::hardware_concurrency() / ranks.onThisMachine();
#ifdef _OPENMP
  share = std::min<std::uint32_t>(share, omp_get_max_threads());
#endif
  return std::max(1U, share);
}

const Vectors& vectorsFor(const MachineRequest& request, Ranks& ranks) {
  std::vector<std::string_view> names;
  for (const Vectors& vectors : availableVectors()) names.push_back(vectors.name);
  std::size_t chosen = 0;
  ranks.together([&] {
    if (!request.vectors.empty())
      chosen = readChoice("on this CPU, --vectors", request.vectors, names);
  });
  return availableVectors()[chosen];
}

bool showsProgress(const MachineRequest& request, const Ranks& ranks) {
  return ranks.isFirst() && (request.progress || isatty(STDERR_FILENO) != 0);
}

}  // namespace flockwork
