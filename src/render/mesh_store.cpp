#include "render/mesh_store.hpp"

#include "shared/layout.h"

#include <gnomon/error.hpp>

namespace gnomon {
namespace {

constexpr std::size_t kComponentBytes = 4;

const void* vertexData(const MeshEntry& mesh, GLuint attribute) {
    const MeshGeometry& source = *mesh.source;
    switch (attribute) {
    case kPositionAttribute: return (mesh.posed ? mesh.posed->vertices.positions : source.positions).data();
    case kNormalAttribute: return (mesh.posed ? mesh.posed->vertices.normals : source.normals).data();
    case kTangentAttribute: return (mesh.posed ? mesh.posed->vertices.tangents : source.tangents).data();
    case kColorAttribute: return source.colors.data();
    default: {
        const auto& uvs = source.uvSets[attribute - kUvAttribute];
        return uvs.empty() ? nullptr : uvs.data();
    }
    }
}

const std::vector<std::uint32_t>& indexData(const MeshEntry& mesh, const Draw& draw) {
    return draw.indices.simplified ? mesh.detail->indices : mesh.source->indices;
}

} // namespace

MeshStore::Pool& MeshStore::poolFor(const VertexLayout& layout) {
    Pool& pool = pools_[layout.key()];
    if (!pool.streams.empty()) return pool;
    pool.streams.push_back({kPositionAttribute, 3});
    if (layout.normals) pool.streams.push_back({kNormalAttribute, 3});
    if (layout.tangents) pool.streams.push_back({kTangentAttribute, 4});
    if (layout.colors) pool.streams.push_back({kColorAttribute, 4});
    for (GLuint set = 0; set < layout.uvSets; ++set) pool.streams.push_back({kUvAttribute + set, 2});
    return pool;
}

void MeshStore::release(std::span<const std::uint32_t> meshes) {
    for (const std::uint32_t mesh : meshes) {
        if (mesh >= residents_.size() || residents_[mesh].pool == nullptr) continue;
        const Resident resident = std::exchange(residents_[mesh], {});
        resident.pool->ranges.release(resident.vertices.first, resident.vertices.count);
        for (const Run& run : resident.indices) indices_.ranges.release(run.first, run.count);
    }
}

MeshStore::Upload MeshStore::findRoom(const Draw& draw, const MeshEntry& mesh) {
    Resident& resident = grownTo(residents_, draw.mesh);
    Run& indices = resident.indicesOf(draw);
    const std::uint64_t pose = mesh.posed ? mesh.posed->revision : 0;
    const Upload upload{&draw, resident.pool == nullptr, std::exchange(resident.pose, pose) != pose,
                        indices.count == 0};
    if (upload.vertices) {
        const std::size_t count = mesh.source->positions.size();
        resident.pool = &poolFor(mesh.layout);
        resident.vertices = {resident.pool->ranges.allocate(count), count};
    }
    if (upload.indices) {
        const std::size_t count = indexData(mesh, draw).size();
        indices = {indices_.ranges.allocate(count), count};
    }
    return upload;
}

void MeshStore::prepare(std::span<const Draw> draws, const MeshTable& meshes) {
    // Room is found for everything first, so that each buffer grows once.
    std::vector<Upload> uploads;
    for (const Draw& draw : draws) {
        const Upload upload = findRoom(draw, meshes[draw.mesh]);
        if (upload.vertices || upload.pose || upload.indices) uploads.push_back(upload);
    }
    if (uploads.empty()) return;

    if (indices_.streams.empty()) indices_.streams.push_back({0, 1});
    grow(indices_);
    for (auto& pool : pools_) grow(pool.second);
    for (const auto& [draw, vertices, pose, indices] : uploads) {
        const MeshEntry& mesh = meshes[draw->mesh];
        Resident& resident = residents_[draw->mesh];
        if (vertices || pose) writeVertices(resident, mesh, vertices);
        if (indices) write(indices_.streams[0], resident.indicesOf(*draw), indexData(mesh, *draw).data());
    }
}

void MeshStore::grow(Pool& pool) const {
    if (pool.ranges.end() <= pool.capacity) return;
    if (pool.ranges.end() > std::size_t(std::numeric_limits<GLint>::max()))
        throw DeviceError("the scene has more vertices or indices than OpenGL can address");
    const std::size_t capacity = std::max(pool.ranges.end(), pool.capacity + pool.capacity / 2);
    for (Pool::Stream& stream : pool.streams) {
        const std::size_t stride = stream.components * kComponentBytes;
        const gl::Buffer old = std::exchange(stream.buffer, gl::Buffer(*gl_));
        gl_->BindBuffer(GL_COPY_WRITE_BUFFER, stream.buffer.name());
        gl_->BufferData(GL_COPY_WRITE_BUFFER, GLsizeiptr(capacity * stride), nullptr, GL_STATIC_DRAW);
        if (!old) continue;
        gl_->BindBuffer(GL_COPY_READ_BUFFER, old.name());
        gl_->CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, GLsizeiptr(pool.capacity * stride));
    }
    pool.capacity = capacity;
}

void MeshStore::write(const Pool::Stream& stream, const Run& run, const void* data) const {
    const std::size_t stride = stream.components * kComponentBytes;
    const std::vector<std::byte> zeros(data == nullptr ? run.count * stride : 0);
    gl_->BindBuffer(GL_COPY_WRITE_BUFFER, stream.buffer.name());
    gl_->BufferSubData(GL_COPY_WRITE_BUFFER, GLintptr(run.first * stride), GLsizeiptr(run.count * stride),
                       data == nullptr ? zeros.data() : data);
}

void MeshStore::writeVertices(const Resident& resident, const MeshEntry& mesh, bool all) const {
    for (const Pool::Stream& stream : resident.pool->streams) {
        if (all || stream.attribute <= kTangentAttribute)
            write(stream, resident.vertices, vertexData(mesh, stream.attribute));
    }
}

void MeshStore::bind(const VertexLayout& layout) const {
    for (GLuint attribute = 0; attribute < kInstanceAttribute; ++attribute) gl_->DisableVertexAttribArray(attribute);
    for (const Pool::Stream& stream : pools_.at(layout.key()).streams) {
        gl_->BindBuffer(GL_ARRAY_BUFFER, stream.buffer.name());
        gl_->VertexAttribPointer(stream.attribute, GLint(stream.components), GL_FLOAT, GL_FALSE, 0, nullptr);
        gl_->EnableVertexAttribArray(stream.attribute);
    }
    gl_->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.streams[0].buffer.name());
}

MeshStore::Location MeshStore::locate(const Draw& draw) const {
    const Resident& resident = residents_[draw.mesh];
    return {GLuint(resident.indices.at(draw.indices.simplified ? 1 : 0).first) + draw.indices.first,
            GLint(resident.vertices.first)};
}

std::int64_t MeshStore::bytes() const {
    std::size_t components = indices_.capacity;
    for (const auto& [key, pool] : pools_)
        for (const Pool::Stream& stream : pool.streams) components += stream.components * pool.capacity;
    return std::int64_t(components * kComponentBytes);
}

} // namespace gnomon
