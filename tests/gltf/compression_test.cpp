#include "gltf/gltf_file.hpp"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

namespace gnomon::test {
namespace {

const std::vector<glm::vec3> kQuadCorners{{0, 0, 0}, {2, 0, 0}, {0, 3, 0}, {0, 3, 0}, {2, 0, 0}, {2, 3, 0}};
const std::string kDraco = kPrimitive + "/extensions/KHR_draco_mesh_compression";
const std::string kMeshopt = "/bufferViews/0/extensions/EXT_meshopt_compression";

/// A quad whose UVs are its X and Y.
std::string dracoQuad(draco::MeshEncoderMethod method) {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(2);
    const int positions = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    const int uvs = builder.AddAttribute(draco::GeometryAttribute::TEX_COORD, 2, draco::DT_FLOAT32);
    for (std::uint32_t face = 0; face < 2; ++face) {
        const glm::vec3* corners = &kQuadCorners[std::size_t(face) * 3];
        for (const int attribute : {positions, uvs}) {
            builder.SetAttributeValuesForFace(attribute, draco::FaceIndex(face), corners, corners + 1, corners + 2);
        }
    }
    draco::Encoder encoder;
    encoder.SetEncodingMethod(method);
    encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, 16);
    draco::EncoderBuffer buffer;
    EXPECT_TRUE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &buffer).ok());
    return {buffer.data(), buffer.size()};
}

GltfFile dracoFile(const std::string& data) {
    GltfFile file;
    file.set("/extensionsRequired", R"(["KHR_draco_mesh_compression"])");
    file.set(kPrimitive + "/attributes/POSITION", file.accessor("", kFloat, "VEC3", 4));
    file.set(kPrimitive + "/attributes/TEXCOORD_0", file.accessor("", kFloat, "VEC2", 4));
    file.set(kPrimitive + "/indices", file.accessor("", kUnsignedShort, "SCALAR", 6));
    return file.set(kDraco + "/bufferView", file.view(data))
        .set(kDraco + "/attributes", R"({"POSITION": 0, "TEXCOORD_0": 1})");
}

/// Makes a view decompress from `data`, with a fallback buffer that has no bytes, as gltfpack does.
void packView(GltfFile& file, int view, const std::string& data, const std::string& layout) {
    const std::string packed = "/bufferViews/" + std::to_string(view) + "/extensions/EXT_meshopt_compression";
    file.set(packed, layout).set(packed + "/buffer", 0).set(packed + "/byteOffset", std::int64_t(file.binarySize()));
    file.set(packed + "/byteLength", std::ssize(data)).view(data);
    file.set("/buffers/1/byteLength", 1000).set("/bufferViews/" + std::to_string(view) + "/buffer", 1);
}

template <class Encode> std::string meshoptBytes(Encode encode) {
    std::vector<unsigned char> bytes(4096);
    bytes.resize(encode(bytes.data(), bytes.size()));
    return bytesOf(bytes);
}

std::string packedVertices(const void* vertices, std::size_t count, std::size_t stride) {
    return meshoptBytes(
        [&](auto* out, auto room) { return meshopt_encodeVertexBuffer(out, room, vertices, count, stride); });
}

GltfFile meshoptQuad() {
    GltfFile file;
    std::vector<std::uint32_t> filtered(18);
    meshopt_encodeFilterExp(filtered.data(), 6, 12, 16, &kQuadCorners[0].x);
    packView(file, 0, packedVertices(filtered.data(), 6, 12),
             R"({"mode": "ATTRIBUTES", "filter": "EXPONENTIAL", "count": 6, "byteStride": 12})");
    return file.set("/accessors/0/count", 6);
}

TEST(GltfDraco, BothEncodingsGiveTheQuad) {
    for (const auto method : {draco::MESH_SEQUENTIAL_ENCODING, draco::MESH_EDGEBREAKER_ENCODING}) {
        const Opened opened(dracoFile(dracoQuad(method)));
        const MeshGeometry& mesh = opened.mesh();
        ASSERT_EQ(mesh.indices.size(), 6U);
        for (std::size_t i = 0; i < 6; i += 3) {
            const auto corner = [&](std::size_t k) { return mesh.positions[mesh.indices[i + k]]; };
            EXPECT_THAT(glm::cross(corner(1) - corner(0), corner(2) - corner(0)), isNear(glm::vec3(0, 0, 6), 1e-3));
            EXPECT_THAT(mesh.uvSets[0][mesh.indices[i]], isNear(glm::vec2(corner(0)), 1e-3));
        }
    }
}

TEST(GltfDraco, FaultsAreNamed) {
    const std::string quad = dracoQuad(draco::MESH_EDGEBREAKER_ENCODING);
    const std::string path = "meshes[0].primitives[0].extensions.KHR_draco_mesh_compression: ";
    EXPECT_THAT(refusal(dracoFile("not Draco at all")), HasSubstr(path + "the data is not"));
    EXPECT_THAT(refusal(dracoFile(quad.substr(0, 12))), HasSubstr(path + "the data is cut short"));
    EXPECT_THAT(refusal(dracoFile(quad.substr(0, quad.size() / 2))), HasSubstr(path + "the data is damaged"));
    EXPECT_THAT(refusal(dracoFile(quad).set(kDraco + "/attributes/POSITION", 7)), HasSubstr(path + "attribute 7"));
    EXPECT_THAT(refusal(dracoFile(quad).set(kDraco + "/attributes/POSITION", 1)), HasSubstr(path + "attribute 1"));
}

TEST(GltfDraco, AHugeClaimIsRefusedBeforeDecoding) {
    std::string quad = dracoQuad(draco::MESH_SEQUENTIAL_ENCODING);
    quad.replace(11, 1, "\xFF\xFF\xFF\xFF\x03"); // The count of faces, as a varint.
    EXPECT_THAT(refusal<LimitError>(dracoFile(quad)), HasSubstr("--max-decompressed-bytes"));
}

TEST(GltfMeshopt, FilteredAttributesAndBothIndexCodecsDecode) {
    const std::vector<unsigned> order{0, 1, 2, 3, 4, 5};
    for (const std::string mode : {"TRIANGLES", "INDICES"}) {
        GltfFile file = meshoptQuad();
        const std::vector<float> up{0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0};
        std::vector<std::int8_t> octahedral(24);
        meshopt_encodeFilterOct(octahedral.data(), 6, 4, 8, up.data());
        file.set(kPrimitive + "/attributes/NORMAL", file.accessor("?", kByte, "VEC3", 6));
        file.set(kPrimitive + "/indices", file.indices(std::vector<std::uint16_t>(6)));
        file.set("/accessors/1/normalized", "true").set("/bufferViews/2/byteStride", 4);
        packView(file, 2, packedVertices(octahedral.data(), 6, 4),
                 R"({"mode": "ATTRIBUTES", "filter": "OCTAHEDRAL", "count": 6, "byteStride": 4})");
        const std::string indices = meshoptBytes([&](auto* out, auto room) {
            return mode == "INDICES" ? meshopt_encodeIndexSequence(out, room, order.data(), 6)
                                     : meshopt_encodeIndexBuffer(out, room, order.data(), 6);
        });
        packView(file, 3, indices, R"({"count": 6, "byteStride": 2, "mode": ")" + mode + "\"}");

        const Opened opened(file);
        EXPECT_EQ(opened.mesh().positions, kQuadCorners);
        EXPECT_EQ(opened.mesh().indices, order);
        EXPECT_THAT(opened.mesh().normals, testing::Each(glm::vec3(0, 0, 1)));
    }
}

TEST(GltfMeshopt, LayoutsThatTheDecoderAssertsOnAreRefused) {
    const std::string misfit = "bufferViews[0].extensions.EXT_meshopt_compression: count";
    for (const int stride : {0, 6, 260}) {
        EXPECT_THAT(refusal(meshoptQuad().set(kMeshopt + "/byteStride", stride)), HasSubstr(misfit));
    }
    EXPECT_THAT(refusal(meshoptQuad().set(kMeshopt + "/filter", R"("QUATERNION")")), HasSubstr(misfit));
    EXPECT_THAT(refusal(meshoptQuad().set(kMeshopt + "/filter", R"("OCTAHEDRAL")")), HasSubstr(misfit));
    EXPECT_THAT(refusal(meshoptQuad().set(kMeshopt + "/mode", R"("TRIANGLES")")), HasSubstr(misfit));
}

TEST(GltfMeshopt, DamageAndHugeClaimsAreRefused) {
    EXPECT_THAT(refusal(meshoptQuad().set(kMeshopt + "/byteLength", 40)), HasSubstr("the data is damaged"));
    EXPECT_THAT(refusal(meshoptQuad().set(kMeshopt + "/byteLength", 4000)), HasSubstr("bufferViews[0]: ends at"));
    EXPECT_THAT(refusal(meshoptQuad().set(kMeshopt + "/count", 100'000'000)), HasSubstr("the data is too short"));
    EXPECT_THAT(refusal<LimitError>(meshoptQuad().set(kMeshopt + "/count", 4'000'000'000)),
                HasSubstr("--max-decompressed-bytes"));
}

} // namespace
} // namespace gnomon::test
