#pragma once
#include "gltf/mesh_build.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace gnomon::gltf {

/// What Draco data says that it holds.
struct DracoSize {
    std::uint64_t vertices = 0;
    std::uint64_t triangles = 0;
};

/// Reads only the header of `source.draco`: the decoder allocates whatever that claims. Throws `Malformed`.
DracoSize dracoSize(const MeshSource& source);

/// Decodes `source.draco`, and points the source's indices and streams at the bytes that it returns.
/// Throws `Malformed`.
[[nodiscard]] std::vector<std::string> undoDraco(MeshSource& source);

} // namespace gnomon::gltf
