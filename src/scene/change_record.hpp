#pragma once
#include "scene/change_feed.hpp"

namespace gnomon {

/// Bits for each index, and a list of the indices that have any, so that clearing costs what was set.
class MarkedSet {
public:
    void mark(std::uint32_t index, std::uint8_t bits = 1U) {
        if (index >= bits_.size()) bits_.resize(std::size_t(index) * 2 + 1);
        if (bits_[index] == 0) indices_.push_back(index);
        bits_[index] |= bits;
    }
    [[nodiscard]] bool has(std::uint32_t index) const { return index < bits_.size() && bits_[index] != 0; }
    [[nodiscard]] std::size_t size() const { return indices_.size(); }

    /// Calls `take(index, bits)` for each, in the order of first marking, and empties the set.
    template <class Take> void drain(const Take& take) {
        for (const std::uint32_t index : indices_) {
            take(index, bits_[index]);
            bits_[index] = 0;
        }
        indices_.clear();
    }

private:
    std::vector<std::uint8_t> bits_;
    std::vector<std::uint32_t> indices_;
};

/// What one reader has yet to be told.
struct ChangeFeed::Queue {
    MarkedSet nodes;
    MarkedSet materials;
    MarkedSet vacated; ///< The indices in `removed`. A reader cannot have seen their later users.
    std::vector<NodeId> removed;
    bool atmosphere = false;
    bool edited = false;
};

/// Hands each change of a scene to every reader.
class ChangeRecord {
public:
    void node(std::uint32_t index, std::uint8_t what) {
        for (const auto& queue : queues_) queue->nodes.mark(index, what);
    }
    void edited() {
        for (const auto& queue : queues_) queue->edited = true;
    }
    void removed(NodeId id);
    void material(std::uint32_t index);
    void atmosphere();

    /// Gives `queue` a place in this record, and returns false if it already has one.
    bool follow(std::shared_ptr<ChangeFeed::Queue>& queue);

private:
    std::vector<std::shared_ptr<ChangeFeed::Queue>> queues_;
};

} // namespace gnomon
