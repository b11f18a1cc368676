#include <vector>

#include "parallel/kernel.hpp"

namespace flockwork {

extern "C" {
Kernel* newKernelPortable(std::uint32_t capacity, Executor* executor);
Kernel* newKernelAvx2(std::uint32_t capacity, Executor* executor);
Kernel* newKernelAvx512(std::uint32_t capacity, Executor* executor);
}

std::span<const Vectors> availableVectors() {
  static const auto available = [] {
    std::vector<Vectors> found;
#ifdef FLOCKWORK_X86_KERNELS
    if (__builtin_cpu_supports("x86-64-v4") && __builtin_cpu_supports("avx512vbmi2"))
      found.push_back({"avx512", newKernelAvx512});
    if (__builtin_cpu_supports("x86-64-v3")) found.push_back({"avx2", newKernelAvx2});
#endif
    found.push_back({"portable", newKernelPortable});
    return found;
  }();
  return available;
}

}  // namespace flockwork
