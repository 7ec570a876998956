#pragma once
#include "vrml/node.hpp"

namespace gnomon::vrml {

/// The arrays of the IndexedFaceSet that a node is short for.
struct Surface {
    std::vector<float> points;
    std::vector<std::int32_t> coordIndex;
    std::vector<float> texCoords;
    std::vector<std::int32_t> texCoordIndex; ///< Empty follows `coordIndex`.
};

/// Throws `FileError` if there are too few heights.
Surface elevationGridSurface(const Node& grid);

Surface extrusionSurface(const Node& extrusion);

} // namespace gnomon::vrml
