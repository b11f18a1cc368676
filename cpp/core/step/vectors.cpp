#include <vector>

#include "core/lean.hpp"
#include "core/step/kernel.hpp"

namespace flockwork {

// The kernel's files define these, each time that they are compiled.
#define FLOCKWORK_DECLARE_KERNEL(name)                                                  \
  inline namespace name {                                                               \
  std::unique_ptr<Kernel> newKernel(std::uint32_t capacity, Executor& executor);        \
  std::unique_ptr<Kernel> newSpeciesKernel(std::uint32_t capacity, Executor& executor); \
  std::unique_ptr<Kernel> newModelKernel(std::uint32_t capacity, Executor& executor);   \
  std::unique_ptr<Observer> newObserver(Kernel& kernel, std::uint32_t capacity);        \
  }

FLOCKWORK_DECLARE_KERNEL(portable)

#ifdef FLOCKWORK_X86_KERNELS

FLOCKWORK_DECLARE_KERNEL(avx2)
FLOCKWORK_DECLARE_KERNEL(avx512)

namespace {

// What Highway's targets AVX2 and AVX3_DL may use. Older compilers have no name for a whole level.

bool hasAvx2() {
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
         __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
}

bool hasAvx512() {
  return hasAvx2() && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512cd") &&
         __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
         __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vbmi") &&
         __builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512vnni") &&
         __builtin_cpu_supports("avx512bitalg") && __builtin_cpu_supports("avx512vpopcntdq") &&
         __builtin_cpu_supports("vpclmulqdq") && __builtin_cpu_supports("gfni");
}

}  // namespace

#endif

std::span<const Vectors> availableVectors() {
  static const auto available = [] {
    std::vector<Vectors> found;
#ifdef FLOCKWORK_X86_KERNELS
    __builtin_cpu_init();  // a user's static flock may come before the runtime's own call
    if (hasAvx512())
      found.push_back({"avx512", avx512::newKernel, avx512::newSpeciesKernel,
                       avx512::newModelKernel, avx512::newObserver});
    if (hasAvx2())
      found.push_back({"avx2", avx2::newKernel, avx2::newSpeciesKernel, avx2::newModelKernel,
                       avx2::newObserver});
#endif
    found.push_back(
        {"portable", portable::newKernel, kIsLean ? nullptr : portable::newSpeciesKernel,
         kIsLean ? nullptr : portable::newModelKernel, kIsLean ? nullptr : portable::newObserver});
    return found;
  }();
  return available;
}

}  // namespace flockwork
