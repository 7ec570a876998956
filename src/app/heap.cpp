#include "app/heap.hpp"

#include <cstdlib>
#include <memory>
#include <sys/mman.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace gnomon::app {

void preferHugePages() {
#ifdef __GLIBC__
    constexpr int kMebibyte = 1 << 20;
    constexpr int kReserve = 128 * kMebibyte;
    constexpr int kDefaultMappings = 65536;
    // Grow the heap, mark it, and free it again for later allocations. Pages that stay untouched cost nothing.
    mallopt(M_MMAP_THRESHOLD, 32 * kMebibyte);
    mallopt(M_TRIM_THRESHOLD, 2 * kReserve);
    mallopt(M_MMAP_MAX, 0);
    const std::unique_ptr<void, void (*)(void*)> reserve(std::aligned_alloc(2 * kMebibyte, kReserve), std::free);
    mallopt(M_MMAP_MAX, kDefaultMappings);
    if (reserve) madvise(reserve.get(), kReserve, MADV_HUGEPAGE);
#endif
}

} // namespace gnomon::app
