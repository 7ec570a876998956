#pragma once
#include "plan/slice_request.hpp"

#include <functional>

namespace gnomon {

/// Texels to copy between tiles. The two places never overlap.
struct TileCopy {
    Layer fromLayer;
    Layer toLayer;
    Rect from;
    glm::ivec2 to{0};
};

/// The texels of `cells` in `tile`.
Rect texelsOf(const Tile& tile, const Rect& cells);

/// Gives each requested slice the space, the grid and the tile that it asks for, and keeps what it can of its
/// contents. The requests must fit the allocator's capacity. Room is taken from those of `allSlices()` that
/// were read longest ago. Returns the copies that scroll cascades, which must be made before anything is drawn.
std::vector<TileCopy> placeSlices(std::span<const SliceRequest> requests, TileAllocator& allocator,
                                  const std::function<std::vector<Slice*>()>& allSlices, std::uint32_t frame);

} // namespace gnomon
