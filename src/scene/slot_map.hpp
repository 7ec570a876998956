#pragma once
#include <array>
#include <cstdint>
#include <memory>
#include <vector>

namespace gnomon {

/// Values behind handles that tell a slot's present user from its earlier ones. Values never move.
template <class Handle, class Value> class SlotMap {
public:
    /// A slot that holds a default value.
    Handle insert() {
        if (free_.empty()) {
            if (generations_.size() % kPageSize == 0) pages_.push_back(std::make_unique<Page>());
            generations_.push_back(1);
            return handle(slots() - 1);
        }
        const std::uint32_t index = free_.back();
        free_.pop_back();
        ++generations_[index];
        return handle(index);
    }

    void erase(std::uint32_t index) {
        (*this)[index] = Value{};
        ++generations_[index];
        free_.push_back(index);
    }

    [[nodiscard]] bool inUse(std::uint32_t index) const { return generations_[index] % 2 == 1; }
    [[nodiscard]] bool contains(Handle id) const {
        return id.index < slots() && generations_[id.index] == id.generation && inUse(id.index);
    }
    [[nodiscard]] Handle handle(std::uint32_t index) const { return {index, generations_[index]}; }
    /// One more than the highest index ever used.
    [[nodiscard]] std::uint32_t slots() const { return std::uint32_t(generations_.size()); }
    [[nodiscard]] std::size_t size() const { return generations_.size() - free_.size(); }

    Value& operator[](std::uint32_t index) { return (*pages_[index / kPageSize])[index % kPageSize]; }
    const Value& operator[](std::uint32_t index) const { return (*pages_[index / kPageSize])[index % kPageSize]; }

private:
    static constexpr std::uint32_t kPageSize = 128;
    using Page = std::array<Value, kPageSize>;

    std::vector<std::unique_ptr<Page>> pages_;
    std::vector<std::uint32_t> generations_; // Odd while in use, so that the null handle never matches.
    std::vector<std::uint32_t> free_;
};

} // namespace gnomon
