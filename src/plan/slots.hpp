#pragma once
#include <cstdint>
#include <vector>

namespace gnomon {

/// The index that names nothing.
constexpr std::uint32_t kNoSlot = ~0U;

/// A flat table whose indices stay put, and are reused once they are free.
template <class Entry> class Slots {
public:
    /// The index of a new, default entry.
    std::uint32_t add() {
        if (free_.empty()) {
            entries_.emplace_back();
            return std::uint32_t(entries_.size() - 1);
        }
        const std::uint32_t index = free_.back();
        free_.pop_back();
        return index;
    }
    void remove(std::uint32_t index) {
        entries_[index] = Entry{};
        free_.push_back(index);
    }

    Entry& operator[](std::uint32_t index) { return entries_[index]; }
    const Entry& operator[](std::uint32_t index) const { return entries_[index]; }
    /// One past the highest index ever used.
    [[nodiscard]] std::uint32_t end() const { return std::uint32_t(entries_.size()); }
    [[nodiscard]] std::size_t count() const { return entries_.size() - free_.size(); }

private:
    std::vector<Entry> entries_;
    std::vector<std::uint32_t> free_;
};

/// `table[index]`, after growing the table if it is too short. New entries are `fill`, if that is given.
template <class Entry, class... Fill>
Entry& grownTo(std::vector<Entry>& table, std::size_t index, const Fill&... fill) {
    if (index >= table.size()) table.resize(index + 1, fill...);
    return table[index];
}

} // namespace gnomon
