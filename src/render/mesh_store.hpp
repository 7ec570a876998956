#pragma once
#include "gl/objects.hpp"
#include "plan/draw_list.hpp"
#include "render/range_allocator.hpp"

namespace gnomon {

/// Vertices and indices on the device. Meshes with the same layout share buffers, so one call can draw many.
/// A mesh is uploaded when it is first drawn.
class MeshStore {
public:
    /// Where a draw's data is.
    struct Location {
        GLuint firstIndex;
        GLint baseVertex;
    };

    explicit MeshStore(gl::Device& gl) : gl_(&gl) {}

    void release(std::span<const std::uint32_t> meshes);
    /// Uploads what `draws` need and the device lacks.
    void prepare(std::span<const Draw> draws, const MeshTable& meshes);
    /// Points the bound vertex array at the buffers of one layout.
    void bind(const VertexLayout& layout) const;
    [[nodiscard]] Location locate(const Draw& draw) const;
    [[nodiscard]] std::int64_t bytes() const;

private:
    /// Parallel arrays that grow together.
    struct Pool {
        struct Stream {
            GLuint attribute;
            std::size_t components;
            gl::Buffer buffer;
        };
        std::vector<Stream> streams;
        RangeAllocator ranges;
        std::size_t capacity = 0;
    };
    struct Run {
        std::size_t first = 0;
        std::size_t count = 0;
    };
    struct Resident {
        Pool* pool = nullptr;
        Run vertices;
        std::array<Run, 2> indices; ///< The mesh's own, and its detail levels'.
        std::uint64_t pose = 0;

        Run& indicesOf(const Draw& draw) { return indices.at(draw.indices.simplified ? 1 : 0); }
    };
    /// What a draw needs and the device lacks.
    struct Upload {
        const Draw* draw;
        bool vertices;
        bool pose;
        bool indices;
    };

    Upload findRoom(const Draw& draw, const MeshEntry& mesh);
    Pool& poolFor(const VertexLayout& layout);
    void grow(Pool& pool) const;
    void write(const Pool::Stream& stream, const Run& run, const void* data) const;
    void writeVertices(const Resident& resident, const MeshEntry& mesh, bool all) const;

    gl::Device* gl_;
    std::map<unsigned, Pool> pools_;
    Pool indices_;
    std::vector<Resident> residents_;
};

} // namespace gnomon
