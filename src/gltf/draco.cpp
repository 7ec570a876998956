#include "gltf/draco.hpp"

#include "gltf/faults.hpp"

#include <cstring>
#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

namespace gnomon::gltf {
namespace {

[[noreturn]] void badDraco(const MeshSource& source, std::string_view problem) {
    fail("{}.extensions.KHR_draco_mesh_compression: {}", source.path, problem);
}

Component componentOf(const draco::PointAttribute& attribute, const MeshSource& source) {
    switch (attribute.data_type()) {
    case draco::DT_INT8: return Component::i8;
    case draco::DT_UINT8: return Component::u8;
    case draco::DT_INT16: return Component::i16;
    case draco::DT_UINT16: return Component::u16;
    case draco::DT_INT32: return Component::i32;
    case draco::DT_UINT32: return Component::u32;
    case draco::DT_FLOAT32: return Component::f32;
    default: badDraco(source, "an attribute has a type that glTF does not");
    }
}

/// The attribute's value for each point, and `stream` set to read them.
std::string unpackAttribute(const draco::Mesh& mesh, Stream& stream, const MeshSource& source) {
    const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(std::uint32_t(stream.dracoId));
    Accessor& accessor = stream.accessor;
    if (attribute == nullptr || attribute->num_components() != accessor.width) {
        badDraco(source,
                 fmt::format("attribute {} is missing, or unlike accessors[{}]", stream.dracoId, accessor.index));
    }
    accessor.component = componentOf(*attribute, source);
    accessor.count = mesh.num_points();
    accessor.stride = accessor.width * byteSize(accessor.component);
    std::string bytes(accessor.count * accessor.stride, '\0');
    for (std::uint32_t point = 0; point < mesh.num_points(); ++point) {
        const draco::AttributeValueIndex value = attribute->mapped_index(draco::PointIndex(point));
        if (value.value() >= attribute->size()) badDraco(source, "the data is damaged");
        std::memcpy(&bytes[point * accessor.stride], attribute->GetAddress(value), accessor.stride);
    }
    return bytes;
}

std::string unpackFaces(const draco::Mesh& mesh) {
    constexpr std::size_t kFaceBytes = 3 * sizeof(std::uint32_t);
    std::string bytes(mesh.num_faces() * kFaceBytes, '\0');
    for (std::uint32_t face = 0; face < mesh.num_faces(); ++face) {
        const draco::Mesh::Face& points = mesh.face(draco::FaceIndex(face));
        const std::array corners{points[0].value(), points[1].value(), points[2].value()};
        std::memcpy(&bytes[face * kFaceBytes], corners.data(), kFaceBytes);
    }
    return bytes;
}

} // namespace

DracoSize dracoSize(const MeshSource& source) {
    draco::DecoderBuffer buffer;
    buffer.Init(source.draco.data(), source.draco.size());
    draco::DracoHeader header{};
    if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok() ||
        header.encoder_type != draco::TRIANGULAR_MESH || header.version_major != 2 || header.version_minor != 2) {
        badDraco(source, "the data is not a Draco 2.2 mesh");
    }
    draco::GeometryMetadata metadata;
    bool whole =
        (header.flags & METADATA_FLAG_MASK) == 0 || draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata);
    std::uint32_t vertices = 0;
    std::uint32_t triangles = 0;
    if (header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING) {
        whole = whole && draco::DecodeVarint(&triangles, &buffer) && draco::DecodeVarint(&vertices, &buffer);
    } else {
        std::uint8_t traversal = 0;
        whole = whole && buffer.Decode(&traversal) && draco::DecodeVarint(&vertices, &buffer) &&
                draco::DecodeVarint(&triangles, &buffer);
    }
    if (!whole) badDraco(source, "the data is cut short");
    return {vertices, triangles};
}

std::vector<std::string> undoDraco(MeshSource& source) {
    draco::DecoderBuffer buffer;
    buffer.Init(source.draco.data(), source.draco.size());
    draco::Mesh mesh;
    const draco::Status status = draco::Decoder().DecodeBufferToGeometry(&buffer, &mesh);
    if (!status.ok()) badDraco(source, "the data is damaged: " + status.error_msg_string());

    std::vector<std::string> arrays;
    arrays.reserve(source.streams.size() + 1); // So that short strings never move.
    source.mode = Mode::triangles;
    source.indices = {.count = std::size_t(mesh.num_faces()) * 3,
                      .component = Component::u32,
                      .data = arrays.emplace_back(unpackFaces(mesh)).data(),
                      .stride = sizeof(std::uint32_t)};
    for (Stream& stream : source.streams) {
        if (stream.dracoId >= 0)
            stream.accessor.data = arrays.emplace_back(unpackAttribute(mesh, stream, source)).data();
    }
    return arrays;
}

} // namespace gnomon::gltf
