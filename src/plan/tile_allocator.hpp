#pragma once
#include <compare>
#include <cstdint>
#include <glm/vec2.hpp>
#include <map>
#include <set>
#include <tuple>
#include <utility>

namespace gnomon {

/// One layer of the shadow atlas, or one face in a cube-map array.
struct Layer {
    int tier = 0; ///< 0 for the atlas, and from 1 the arrays of `ShadowBudget::tiers`.
    int index = 0;

    auto operator<=>(const Layer&) const = default;
};

/// A square of one layer.
struct Tile {
    Layer layer;
    glm::ivec2 origin{0};
    int size = 0; ///< A power of two; 0 for no tile.
};

class TileAllocator;

/// Owns a tile, and gives it back on destruction.
class TileLease : public Tile {
public:
    TileLease() = default;
    /// A cube's face, which is not the allocator's.
    explicit TileLease(const Tile& face) : Tile(face) {}
    TileLease(TileAllocator& owner, const Tile& tile) : Tile(tile), owner_(&owner) {}
    TileLease(TileLease&& from) noexcept { swap(from); }
    TileLease& operator=(TileLease&& from) noexcept {
        TileLease(std::move(from)).swap(*this);
        return *this;
    }
    TileLease(const TileLease&) = delete;
    TileLease& operator=(const TileLease&) = delete;
    ~TileLease();

    explicit operator bool() const { return size > 0; }

private:
    void swap(TileLease& other) noexcept {
        std::swap<Tile>(*this, other);
        std::swap(owner_, other.owner_);
    }

    TileAllocator* owner_ = nullptr;
};

/// A buddy allocator of squares. It fills layers in order, and opens one only when the others are full.
/// Tiles asked for in decreasing size always fit if their area does. It must outlive its leases.
class TileAllocator {
public:
    TileAllocator(int layerSize, int mostLayers) : layerSize_(layerSize), mostLayers_(mostLayers) {}
    ~TileAllocator() = default;
    TileAllocator(const TileAllocator&) = delete;
    TileAllocator(TileAllocator&&) = delete;
    TileAllocator& operator=(const TileAllocator&) = delete;
    TileAllocator& operator=(TileAllocator&&) = delete;

    /// An empty lease if there is no room.
    TileLease allocate(int size);

    [[nodiscard]] int layerSize() const { return layerSize_; }
    /// Layers opened so far.
    [[nodiscard]] int layers() const { return layers_; }
    /// In texels.
    [[nodiscard]] std::int64_t capacity() const { return std::int64_t(layerSize_) * layerSize_ * mostLayers_; }
    [[nodiscard]] std::int64_t used() const { return used_; }

private:
    friend class TileLease;
    using Place = std::tuple<int, int, int>; ///< Layer, y, x.

    void release(const Tile& given);

    int layerSize_;
    int mostLayers_;
    int layers_ = 0;
    std::int64_t used_ = 0;
    std::map<int, std::set<Place>> free_; ///< By size.
};

} // namespace gnomon
