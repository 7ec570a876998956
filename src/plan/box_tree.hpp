#pragma once
#include "plan/slots.hpp"

#include <array>
#include <glm/vec4.hpp>
#include <gnomon/bounds.hpp>
#include <span>

namespace gnomon {

/// The space on the positive side of six planes. A zero plane excludes nothing.
struct Volume {
    std::array<glm::dvec4, 6> planes{};

    static Volume around(const Bounds& box);
};

/// A bounding volume hierarchy over numbered boxes. A few edits cost a logarithm each, and many a rebuild.
class BoxTree {
public:
    /// Adds or moves `item`. Takes effect at `commit`.
    void set(std::uint32_t item, const Bounds& box);
    /// Does nothing if `item` is not there.
    void erase(std::uint32_t item);
    void commit();

    /// Appends, in no particular order, the items whose boxes no single plane excludes.
    /// Returns the number of boxes tested.
    std::int64_t query(const Volume& volume, std::vector<std::uint32_t>& items) const;
    /// Around everything, though after edits it may be loose.
    [[nodiscard]] Bounds bounds() const { return root_ == kNoSlot ? Bounds{} : nodes_[root_].box; }

private:
    struct Node {
        Bounds box;
        std::uint32_t parent = kNoSlot;
        std::array<std::uint32_t, 2> children{kNoSlot, kNoSlot};
        std::uint32_t item = kNoSlot; ///< Set in leaves.
    };
    struct Centroid;

    void detach(std::uint32_t leaf);
    [[nodiscard]] bool attach(std::uint32_t leaf);
    void replaceChild(std::uint32_t parent, std::uint32_t from, std::uint32_t to);
    void rebuild();
    std::uint32_t build(std::span<Centroid> leaves, const Slots<Node>& old, std::uint32_t parent);
    void descend(std::uint32_t node, const Volume& volume, unsigned planes, std::vector<std::uint32_t>& items,
                 std::int64_t& tested) const;

    Slots<Node> nodes_;
    std::uint32_t root_ = kNoSlot;
    std::vector<std::uint32_t> leafOf_;  ///< By item.
    std::vector<std::uint32_t> waiting_; ///< Items whose leaves may be out of the tree.
};

} // namespace gnomon
