#pragma once
#include <compare>
#include <cstdint>

namespace gnomon {

/// A handle to something in a `Scene`. Using it after that thing is removed throws `UsageError`.
template <class Tag> struct Id {
    std::uint32_t index = 0;      ///< Small and dense; reused after a removal.
    std::uint32_t generation = 0; ///< Tells one user of `index` from the next. 0 is the null handle.

    /// False for the null handle.
    explicit operator bool() const { return generation != 0; }
    auto operator<=>(const Id&) const = default;
};

using NodeId = Id<struct NodeTag>;           ///< A node of the tree.
using MaterialId = Id<struct MaterialTag>;   ///< A material.
using AnimationId = Id<struct AnimationTag>; ///< An animation.

} // namespace gnomon
