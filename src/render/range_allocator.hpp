#pragma once
#include <cstddef>
#include <map>
#include <set>

namespace gnomon {

/// Hands out runs of a buffer's elements: the best fit among those given back, else from the end.
class RangeAllocator {
public:
    /// The first element of the run.
    std::size_t allocate(std::size_t count);
    void release(std::size_t first, std::size_t count);
    /// How long the buffer must be.
    [[nodiscard]] std::size_t end() const { return end_; }

private:
    using Runs = std::map<std::size_t, std::size_t>;
    void take(Runs::iterator run);

    Runs free_;                                            ///< Count, by first element.
    std::set<std::pair<std::size_t, std::size_t>> bySize_; ///< The same: count, then first element.
    std::size_t end_ = 0;
};

} // namespace gnomon
