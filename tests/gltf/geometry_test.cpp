#include "gltf/gltf_file.hpp"

#include <cmath>

namespace gnomon::test {
namespace {

GltfFile fiveVertices(int mode) {
    GltfFile file;
    file.set(kPrimitive + "/attributes/POSITION", file.floats({0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 2, 0}, 3));
    return file.set(kPrimitive + "/mode", mode);
}

/// The first vertex follows joints 0 and 1 by the given weights, and the others follow joint 0.
GltfFile skinned(std::uint8_t secondJoint, float firstWeight, float secondWeight) {
    GltfFile file;
    const std::vector<std::uint8_t> joints{0, secondJoint, 99, 99, 0, 0, 0, 0, 0, 0, 0, 0};
    file.set(kPrimitive + "/attributes/JOINTS_0", file.accessor(bytesOf(joints), kUnsignedByte, "VEC4", 3));
    file.set(kPrimitive + "/attributes/WEIGHTS_0",
             file.floats({firstWeight, secondWeight, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0}, 4));
    file.set("/nodes/0/skin", 0).set("/skins/0/joints", "[1, 2]");
    return file.set("/nodes/1", R"({"children": [2]})").set("/nodes/2", R"({"translation": [0, 0, 8]})");
}

TEST(GltfGeometry, EveryModeBecomesAListWithTheSpecifiedWinding) {
    const std::vector<std::pair<Topology, std::vector<std::uint32_t>>> expected{
        {Topology::points, {0, 1, 2, 3, 4}},
        {Topology::lines, {0, 1, 2, 3}},
        {Topology::lines, {0, 1, 1, 2, 2, 3, 3, 4, 4, 0}},
        {Topology::lines, {0, 1, 1, 2, 2, 3, 3, 4}},
        {Topology::triangles, {0, 1, 2}},
        {Topology::triangles, {0, 1, 2, 1, 3, 2, 2, 3, 4}},
        {Topology::triangles, {1, 2, 0, 2, 3, 0, 3, 4, 0}}};
    for (std::size_t mode = 0; mode < expected.size(); ++mode) {
        const Opened opened(fiveVertices(int(mode)));
        EXPECT_EQ(opened.mesh().topology, expected[mode].first) << mode;
        EXPECT_EQ(opened.mesh().indices, expected[mode].second) << mode;
        EXPECT_THAT(opened.mesh().normals, IsEmpty());
    }
}

TEST(GltfGeometry, NormalisedIntegersFollowTheSpecificationsFormulas) {
    GltfFile file;
    const std::vector<std::int8_t> normals{-128, 0, 0, 0, 127, 0, 0, 0, -127};
    const std::vector<std::uint16_t> uvs{0, 65535, 13107, 0, 0, 0};
    const std::vector<std::uint8_t> colors{255, 51, 0, 0, 0, 0, 0, 0, 0};
    file.set(kPrimitive + "/attributes/NORMAL", file.accessor(bytesOf(normals), kByte, "VEC3", 3));
    file.set(kPrimitive + "/attributes/TEXCOORD_0", file.accessor(bytesOf(uvs), kUnsignedShort, "VEC2", 3));
    file.set(kPrimitive + "/attributes/COLOR_0", file.accessor(bytesOf(colors), kUnsignedByte, "VEC3", 3));
    const Opened opened(file.set("/accessors/1/normalized", "true").set("/accessors/2/normalized", "true"));
    EXPECT_THAT(opened.mesh().normals, ElementsAre(glm::vec3(-1, 0, 0), glm::vec3(0, 1, 0), glm::vec3(0, 0, -1)));
    EXPECT_EQ(opened.mesh().uvSets[0][0], glm::vec2(0, 1));
    EXPECT_THAT(opened.mesh().uvSets[0][1], isNear(glm::vec2(0.2f, 0)));
    EXPECT_THAT(opened.mesh().colors[0], isNear(glm::vec4(1, 0.2f, 0, 1)));
}

TEST(GltfGeometry, QuantisedInterleavedAndUnalignedDataIsRead) {
    GltfFile file;
    const std::vector<std::int8_t> bytes{9, -1, 2, 3, 9, 9, 4, 5, 6, 9, 9, 7, 8, -9};
    file.set(kPrimitive + "/attributes/POSITION", file.accessor(bytesOf(bytes), kByte, "VEC3", 3));
    const Opened opened(file.set("/accessors/1/byteOffset", 1).set("/bufferViews/1/byteStride", 5));
    EXPECT_THAT(opened.mesh().positions, ElementsAre(glm::vec3(-1, 2, 3), glm::vec3(4, 5, 6), glm::vec3(7, 8, -9)));
}

GltfFile withSparsePosition(GltfFile file, const std::string& accessor, std::uint8_t place) {
    const std::string sparse = "/accessors/" + accessor + "/sparse";
    file.set(sparse, R"({"count": 1, "indices": {"componentType": 5121}})");
    file.set(sparse + "/indices/bufferView", file.view(bytesOf(std::vector{place})));
    return file.set(sparse + "/values/bufferView", file.view(bytesOf(std::vector{7.0f, 8.0f, 9.0f})));
}

TEST(GltfGeometry, SparseValuesReplaceElementsOrZeros) {
    GltfFile file = withSparsePosition({}, "0", 2);
    EXPECT_THAT(Opened(file).mesh().positions, ElementsAre(glm::vec3(0), glm::vec3(1, 0, 0), glm::vec3(7, 8, 9)));
    file.erase("/accessors/0/bufferView");
    EXPECT_THAT(Opened(file).mesh().positions, ElementsAre(glm::vec3(0), glm::vec3(0), glm::vec3(7, 8, 9)));
    EXPECT_THAT(refusal(withSparsePosition({}, "0", 3)), HasSubstr("accessors[0].sparse.indices: index 3"));
}

TEST(GltfGeometry, APrimitiveKeepsOnlyTheVerticesThatItUses) {
    GltfFile file = withSparsePosition(fiveVertices(4), "1", 3);
    const Opened opened(file.set(kPrimitive + "/indices", file.indices({4, 1, 3})));
    const MeshGeometry& mesh = opened.mesh();
    ASSERT_EQ(mesh.positions.size(), 3U);
    EXPECT_EQ(mesh.positions[mesh.indices[0]], glm::vec3(0, 2, 0));
    EXPECT_EQ(mesh.positions[mesh.indices[1]], glm::vec3(1, 0, 0));
    EXPECT_EQ(mesh.positions[mesh.indices[2]], glm::vec3(7, 8, 9));
}

TEST(GltfGeometry, MeshesOfTheSameAccessorsAreShared) {
    GltfFile file;
    file.set("/meshes/1", R"({"primitives": [{"attributes": {"POSITION": 0}, "material": 0},
                                             {"attributes": {"POSITION": 0}, "mode": 0}]})");
    file.set("/materials/0", "{}").set("/nodes/1", R"({"name": "twin", "mesh": 1})").set("/scenes/0/nodes/1", 1);
    const Opened opened(file);
    const auto twin = opened.scene.shapes(opened.scene.find("twin"));
    EXPECT_EQ(twin[0].mesh.get(), &opened.mesh());
    EXPECT_NE(twin[1].mesh.get(), &opened.mesh());
}

TEST(GltfGeometry, PrimitivesWithNothingToDrawAreLeftOut) {
    GltfFile file;
    file.set("/meshes/0/primitives/1", R"({"attributes": {"NORMAL": 0}})");
    file.set("/meshes/0/primitives/2/attributes/POSITION", file.floats({}, 3));
    file.set("/meshes/0/primitives/3/attributes/POSITION", 0).set("/meshes/0/primitives/3/indices", file.indices({}));
    const Opened opened(file);
    EXPECT_EQ(opened.scene.shapes(opened.thing()).size(), 1U);
}

TEST(GltfGeometry, BrokenNormalsAndTangentsAreMended) {
    GltfFile file;
    file.set(kPrimitive + "/attributes/NORMAL", file.floats({NAN, NAN, NAN, 0, 0, 0, 0, 1, 0}, 3));
    file.set(kPrimitive + "/attributes/TANGENT", file.floats({1, 0, 0, 1, 0, 0, 0, 1, 1, 0, 0, 1}, 4));
    const Opened opened(file);
    EXPECT_THAT(opened.mesh().normals, ElementsAre(glm::vec3(0, 0, 1), glm::vec3(0, 0, 1), glm::vec3(0, 1, 0)));
    EXPECT_THAT(opened.mesh().tangents, IsEmpty());
    EXPECT_THAT(opened.warnings, ElementsAre(HasSubstr("accessors[1]: holds numbers that are not finite")));
}

TEST(GltfGeometry, ANodesMorphWeightsOverruleItsMeshes) {
    GltfFile file;
    file.set(kPrimitive + "/targets/0/POSITION", file.floats({0, 0, 4, 0, 0, 4, 0, 0, 4}, 3));
    EXPECT_NEAR(Opened(file.set("/meshes/0/weights", "[0.5]")).scene.bounds().max.z, 2.0, 1e-6);
    EXPECT_NEAR(Opened(file.set("/nodes/0/weights", "[0.25]")).scene.bounds().max.z, 1.0, 1e-6);
}

TEST(GltfGeometry, WeightsAreNormalisedAndIdleJointsIgnored) {
    const Opened opened(skinned(1, 3.0f, 1.0f).set("/scenes/0/nodes/1", 1));
    const JointInfluences& influences = opened.mesh().influences.at(0);
    EXPECT_EQ(influences.weights[0], glm::vec4(0.75f, 0.25f, 0, 0));
    EXPECT_EQ(influences.joints[0], glm::u16vec4(0, 1, 0, 0));
    EXPECT_EQ(influences.weights[2], glm::vec4(1, 0, 0, 0));
}

TEST(GltfGeometry, ASkeletonOutsideTheSceneStillBendsItsMesh) {
    GltfFile file = skinned(1, 0.0f, 1.0f);
    EXPECT_NEAR(Opened(file).scene.bounds().max.z, 8.0, 1e-6);
    const std::vector<float> matrices{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0,  1,
                                      1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -5, 1};
    file.set("/skins/0/inverseBindMatrices", file.floats(matrices, 16));
    EXPECT_NEAR(Opened(file).scene.bounds().max.z, 3.0, 1e-6);
}

TEST(GltfGeometry, ASkinMustHaveEveryJointAndMatrix) {
    EXPECT_THAT(refusal(skinned(2, 0.5f, 0.5f)),
                HasSubstr("skins[0].joints: has 2 joints, but meshes[0] uses joint 2"));
    GltfFile file = skinned(1, 0.5f, 0.5f);
    file.set("/skins/0/inverseBindMatrices", file.floats(std::vector(16, 0.0f), 16));
    EXPECT_THAT(refusal(file), HasSubstr("skins[0].inverseBindMatrices: has 1 matrices for 2 joints"));
}

} // namespace
} // namespace gnomon::test
