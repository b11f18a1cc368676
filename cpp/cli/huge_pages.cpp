// A step reads and writes its arrays in scattered order, which is faster with fewer pages to look
// up.
#ifdef __linux__

#include <sys/mman.h>

#include <cstdint>
#include <new>

namespace {

void* advised(void* block, std::size_t bytes) {
  constexpr std::size_t kPage = 4096;
  const std::size_t skipped = -reinterpret_cast<std::uintptr_t>(block) % kPage;
  // Only advice: nothing is lost where it is refused.
  if (bytes > 512 * kPage)
    madvise(static_cast<char*>(block) + skipped, bytes - skipped, MADV_HUGEPAGE);
  return block;
}

}  // namespace

void* operator new[](std::size_t bytes) { return advised(operator new(bytes), bytes); }

void* operator new[](std::size_t bytes, std::align_val_t alignment) {
  return advised(operator new(bytes, alignment), bytes);
}

#endif
