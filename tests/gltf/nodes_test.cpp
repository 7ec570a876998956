#include "gltf/gltf_file.hpp"

namespace gnomon::test {
namespace {

const std::string kLight = "/extensions/KHR_lights_punctual/lights/0";

GltfFile withLamp(const std::string& json) {
    GltfFile file;
    file.set(kLight, json).set("/scenes/0/nodes/0", 1).set("/nodes/1/children", "[0]");
    return file.set("/nodes/1/extensions/KHR_lights_punctual/light", 0);
}

Light lampOf(const GltfFile& file) {
    const Opened opened(file);
    return *opened.scene.light(opened.scene.lights().at(0));
}

TEST(GltfNodes, TransformsComposeAndMatricesKeepTheirShear) {
    GltfFile file;
    file.set("/nodes/1", R"({"children": [0], "translation": [1e7, 0.001, 0], "scale": [2, 2, 2],
                             "rotation": [0, 0, 0.70710678, 0.70710678]})");
    file.set("/nodes/0/matrix", "[1,0,0,0, 1,1,0,0, 0,0,1,0, 0,0,5,1]").set("/scenes/0/nodes/0", 1);
    const Opened opened(file);
    EXPECT_THAT(opened.scene.worldMatrix(opened.thing()) * glm::dvec4(0, 1, 0, 1),
                isNear(glm::dvec4(1e7 - 2, 2.001, 10, 1)));
}

TEST(GltfNodes, NumbersOfEveryFormComeThroughExactly) {
    for (const char* number : {"1e-5", "-2E+20", "1e38", "7", "3000000000", "18446744073709551616", "-0.0", "0.1",
                               "1e-300", "1.2345678901234567"}) {
        const Opened opened(GltfFile().set("/nodes/0/translation", "[0, 0, 0]").set("/nodes/0/translation/0", number));
        EXPECT_EQ(opened.scene.transform(opened.thing()).translation.x, std::stod(number));
    }
}

TEST(GltfNodes, ScenesAreChosenByDefaultNameOrIndex) {
    GltfFile file;
    file.set("/nodes/1/name", R"("other")").set("/scenes/1", R"({"name": "Second", "nodes": [1]})");
    EXPECT_TRUE(Opened(file).thing());
    EXPECT_FALSE(Opened(file, {.scene = "Second"}).thing());
    EXPECT_FALSE(Opened(file.set("/scene", 1)).thing());
    EXPECT_TRUE(Opened(file, {.scene = "0"}).thing());
    EXPECT_THAT(refusal<UsageError>(file, {.scene = "2"}), HasSubstr(R"(1 "Second")"));
}

TEST(GltfNodes, EmptyFilesAndFilesWithNoSceneLoad) {
    EXPECT_EQ(Opened(R"({"asset": {"version": "2.0"}})").scene.nodeCount(), 2U);
    EXPECT_FALSE(Opened(GltfFile().set("/scenes/0", "{}")).thing());
    EXPECT_TRUE(Opened(GltfFile().erase("/scenes")).thing());
    EXPECT_TRUE(Opened(GltfFile().erase("/scenes").set("/scene", 0)).thing());
}

TEST(GltfNodes, ANodeThatIsListedAgainIsDrawnOnce) {
    GltfFile file;
    const Opened opened(
        file.set("/nodes/1", R"({"name": "top", "children": [0, 0]})").set("/scenes/0/nodes", "[0, 1, 1]"));
    EXPECT_EQ(opened.scene.nodeCount(), 4U);
    EXPECT_EQ(opened.scene.parent(opened.thing()), opened.scene.find("top"));
}

TEST(GltfNodes, ALongDocumentKeepsItsOrderAndAllItsParts) {
    std::string nodes = "[";
    std::string everyNode = "[";
    for (int i = 0; i < 200; ++i) {
        nodes += R"({"name": ")" + std::to_string(i) + std::string(1000, ' ') + "\"},";
        everyNode += std::to_string(i) + ',';
    }
    GltfFile file = GltfFile().set(kLight + "/type", R"("spot")").set("/scene", 1);
    file.set("/nodes", nodes + R"({"name": "thing", "mesh": 0, "extensions": {"KHR_lights_punctual": {"light": 0}}}])");
    const Opened opened(file.set("/scenes/1/nodes", everyNode + "200]"));
    const std::vector<NodeId> added = opened.scene.children(opened.scene.parent(opened.thing()));
    ASSERT_EQ(added.size(), 201U);
    for (std::size_t i = 0; i < 200; ++i) EXPECT_EQ(std::stoul(opened.scene.name(added[i])), i);
    EXPECT_EQ(opened.mesh().positions.size(), 3U);
    EXPECT_EQ(opened.scene.light(opened.thing())->type, LightType::spot);
    EXPECT_THAT(refusal(file.set("/asset/version", R"("3.0")")), HasSubstr("asset.version"));
}

TEST(GltfNodes, InstancesAreChildrenThatShareTheMesh) {
    GltfFile file;
    const std::string attributes = "/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes";
    file.set(attributes + "/TRANSLATION", file.floats({0, 0, 1, 0, 0, 2}, 3));
    file.set(attributes + "/ROTATION", file.floats({0, 0, 0, 1, 0, 0, 1, 0}, 4));
    const Opened opened(file.set("/nodes/0/scale", "[3, 3, 3]"));
    const std::vector<NodeId> copies = opened.scene.children(opened.thing());
    ASSERT_EQ(copies.size(), 2U);
    EXPECT_TRUE(opened.scene.shapes(opened.thing()).empty());
    EXPECT_EQ(opened.scene.shapes(copies[0])[0], opened.scene.shapes(copies[1])[0]);
    EXPECT_THAT(opened.scene.worldMatrix(copies[1]) * glm::dvec4(1, 0, 0, 1), isNear(glm::dvec4(-3, 0, 6, 1)));
    EXPECT_THAT(refusal(file.set(attributes + "/SCALE", 0)), HasSubstr("their counts differ"));
}

TEST(GltfNodes, CamerasKeepTheFilesOrderAndLendTheirNames) {
    GltfFile file;
    file.set("/cameras", R"([
        {"name": "Lens", "type": "perspective", "perspective": {"yfov": 0.5, "znear": 0.1, "aspectRatio": 2}},
        {"type": "orthographic", "orthographic": {"xmag": 6, "ymag": 2, "znear": 1, "zfar": 9}}])");
    const Opened opened(file.set("/nodes/0/camera", 1).set("/nodes/1/camera", 0).set("/scenes/0/nodes/1", 1));
    const std::vector<NodeId> cameras = opened.scene.cameras();
    ASSERT_THAT(cameras, ElementsAre(opened.scene.find("Lens"), opened.thing()));
    EXPECT_EQ(*opened.scene.camera(cameras[0]), (Camera{.yfov = 0.5, .aspect = 2.0, .near = 0.1}));
    EXPECT_EQ(*opened.scene.camera(cameras[1]),
              (Camera{.orthographic = true, .halfHeight = 2.0, .aspect = 3.0, .near = 1.0, .far = 9.0}));
    EXPECT_THAT(Opened(file.set("/cameras/0/perspective/yfov", 45)).warnings, ElementsAre(HasSubstr("yfov")));
}

TEST(GltfLights, ValuesAndDefaultsAreTheExtensions) {
    EXPECT_EQ(lampOf(withLamp(R"({"type": "point"})")), Light());
    EXPECT_EQ(lampOf(withLamp(R"({"type": "spot"})")), (Light{.type = LightType::spot}));
    EXPECT_EQ(lampOf(withLamp(R"({"type": "directional", "intensity": 683000})")),
              (Light{.type = LightType::sun, .intensity = 683000.0f}));
    EXPECT_EQ(lampOf(withLamp(R"({"type": "spot", "color": [1, 0.5, 0], "range": 7,
                                  "spot": {"innerConeAngle": 0.25, "outerConeAngle": 0.5}})")),
              (Light{LightType::spot, {1.0f, 0.5f, 0.0f}, 1.0f, 7.0f, 0.25f, 0.5f}));
}

TEST(GltfLights, ExtrasSetEveryShadowOption) {
    const Light lamp = lampOf(withLamp(R"({"type": "point", "extras": {"castShadows": true, "shadowStrength": 0.5,
        "lightSize": 0.25, "shadowBias": 2, "shadowSlopeScaleDepthBias": 3, "shadowMapResolution": 512,
        "backFaceShadows": 1, "shadowMipBias": -1.5, "shadowResolutionQuality": 1, "maxShadowVisibleRange": 40,
        "shadowFlags": ["NO_ADAPTIVE_MIP", "NO_STATIC_CACHE"], "shadowRate": "EVERYFRAME", "other": {"a": [[1]]}}})"));
    EXPECT_EQ(lamp.shadow, (ShadowOptions{true, 0.5f, 0.25f, 2.0f, 3.0f, 512, true, -1.5f, 1, false, false, 40.0f,
                                          ShadowRate::everyFrame}));
}

TEST(GltfLights, ANodesExtrasOverruleTheLightsAndSpareItsChildren) {
    GltfFile file = withLamp(R"({"type": "point", "extras": {"castShadows": true}})");
    const Opened opened(file.set("/nodes/1/extras", R"({"castShadows": 0, "shadowRate": "often"})"));
    EXPECT_EQ(opened.scene.light(opened.scene.lights().at(0))->shadow.cast, false);
    EXPECT_TRUE(opened.scene.effectiveFlags(opened.thing()).castShadows);
    EXPECT_THAT(opened.warnings, ElementsAre(HasSubstr("nodes[1].extras.shadowRate: must be ADAPTIVE")));
}

TEST(GltfNodes, ExtrasAndVisibilityBecomeFlags) {
    GltfFile file;
    file.set("/meshes/0/extras", R"({"castShadows": false, "mobility": "STATIC"})");
    file.set("/nodes/0/extras", R"({"receiveShadows": 0, "mobility": "dynamic"})");
    const Opened opened(file.set("/nodes/0/extensions/KHR_node_visibility/visible", "false"));
    EXPECT_EQ(opened.scene.flags(opened.thing()), (NodeFlags{false, false, false, Mobility::moving}));
}

} // namespace
} // namespace gnomon::test
