#pragma once
#include "plan/mesh_detail.hpp"
#include "plan/slots.hpp"
#include "scene/deform.hpp"

#include <unordered_map>
#include <utility>

namespace gnomon {

/// Which vertex arrays a mesh has. Meshes that agree share buffers, and can share a draw.
struct VertexLayout {
    bool normals = false;
    bool tangents = false;
    bool colors = false;
    std::uint8_t uvSets = 0;

    static constexpr unsigned kBits = 6;
    [[nodiscard]] unsigned key() const {
        return unsigned(normals) | unsigned(tangents) << 1U | unsigned(colors) << 2U | unsigned(uvSets) << 3U;
    }
};

/// A mesh that is deformed for one shape.
struct PosedMesh {
    Pose pose;
    PosedVertices vertices;
    std::uint64_t revision = 0; ///< Counts poses.
};

struct MeshEntry {
    Mesh source;
    VertexLayout layout;
    std::uint32_t users = 0;
    std::unique_ptr<PosedMesh> posed;
    std::shared_ptr<const MeshDetail> detail; ///< Shared by the entries of a deformable mesh.

    [[nodiscard]] const Bounds& bounds() const { return posed ? posed->vertices.bounds : source->bounds; }
    /// The most that `level` strays, in the units of `bounds`.
    [[nodiscard]] double errorOf(const DetailLevel& level) const {
        return posed ? level.bentError * bounds().radius() / source->bounds.radius() : level.error;
    }
    /// The detail levels that a frame may use, or null. A still's choice cannot depend on earlier frames.
    [[nodiscard]] const MeshDetail* detailFor(bool still) const;
};

/// The meshes that a scene's shapes use.
class MeshTable {
public:
    /// A rigid mesh has one entry however many use it; a deformable one has an entry for each user.
    std::uint32_t acquire(const Mesh& mesh, bool deformable);
    void release(std::uint32_t index);
    /// Returns false if the entry has that pose already. `deformAll` moves the vertices.
    bool setPose(std::uint32_t index, const Pose& pose);
    void deformAll();
    /// Simplifies the meshes that are worth it: for a still all that it will use, else a frame's share.
    void prepareDetail(bool still);

    const MeshEntry& operator[](std::uint32_t index) const { return entries_[index]; }
    /// Each mesh counts once, however many use it.
    [[nodiscard]] std::size_t triangles() const { return triangles_; }
    /// The entries released since the last call.
    std::vector<std::uint32_t> takeReleased() { return std::exchange(released_, {}); }

private:
    Slots<MeshEntry> entries_;
    std::unordered_map<const MeshGeometry*, std::uint32_t> rigid_;
    std::unordered_map<const MeshGeometry*, std::weak_ptr<const MeshDetail>> details_;
    std::vector<std::uint32_t> released_;
    std::vector<std::uint32_t> toDeform_;
    std::vector<std::uint32_t> toSimplify_;
    std::size_t triangles_ = 0;
    bool firstFrame_ = true;
};

} // namespace gnomon
