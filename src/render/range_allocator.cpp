#include "render/range_allocator.hpp"

#include <utility>

namespace gnomon {

std::size_t RangeAllocator::allocate(std::size_t count) {
    const auto fit = bySize_.lower_bound({count, 0});
    if (fit == bySize_.end()) return std::exchange(end_, end_ + count);
    const auto [size, first] = *fit;
    take(free_.find(first));
    release(first + count, size - count);
    return first;
}

void RangeAllocator::release(std::size_t first, std::size_t count) {
    if (count == 0) return;
    if (const auto after = free_.find(first + count); after != free_.end()) {
        count += after->second;
        take(after);
    }
    if (const auto later = free_.lower_bound(first); later != free_.begin()) {
        if (const auto before = std::prev(later); before->first + before->second == first) {
            first = before->first;
            count += before->second;
            take(before);
        }
    }
    if (first + count == end_) {
        end_ = first;
    } else {
        free_.emplace(first, count);
        bySize_.emplace(count, first);
    }
}

void RangeAllocator::take(Runs::iterator run) {
    bySize_.erase({run->second, run->first});
    free_.erase(run);
}

} // namespace gnomon
