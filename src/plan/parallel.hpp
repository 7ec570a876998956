#pragma once
#include <cstddef>
#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>

namespace gnomon {

/// Calls `work(i)` for each i below `count`, on several threads once there are `worthwhile` calls:
/// waking them costs more than a few small jobs do.
template <class Work> void forEachIndex(std::size_t count, std::size_t worthwhile, const Work& work) {
    if (count >= worthwhile) {
        tbb::parallel_for(std::size_t(0), count, work);
        return;
    }
    for (std::size_t i = 0; i < count; ++i) work(i);
}

/// Calls both, on two threads if that is `worthwhile`.
template <class First, class Second> void bothAtOnce(bool worthwhile, const First& first, const Second& second) {
    if (worthwhile) {
        tbb::parallel_invoke(first, second);
        return;
    }
    first();
    second();
}

} // namespace gnomon
