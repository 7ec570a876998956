#include "gltf/gltf_file.hpp"

#include <cmath>

namespace gnomon::test {
namespace {

struct Edit {
    std::string pointer;
    std::string json;
    std::string message{};
};

void expectRefusals(const std::vector<Edit>& edits) {
    const GltfFile sound;
    for (const Edit& edit : edits) {
        EXPECT_THAT(refusal(GltfFile(sound).set(edit.pointer, edit.json)), HasSubstr("model.glb: " + edit.message));
    }
}

TEST(GltfFaults, EveryIndexIsChecked) {
    expectRefusals({
        {"/scene", "1", "scene: index 1 is out of range; the file has 1"},
        {"/scenes/0/nodes/0", "1", "scenes[0].nodes[0]: index 1"},
        {"/nodes/0/mesh", "1", "nodes[0].mesh: index 1"},
        {"/nodes/0/mesh", "4294967295", "nodes[0].mesh: index 4294967295"},
        {"/nodes/0/mesh", "-2", "nodes[0].mesh: expected an index, found -2"},
        {"/nodes/0/mesh", "0.5", "nodes[0].mesh: expected an index, found 0.5"},
        {"/nodes/0/children", "[-1]", "nodes[0].children[0]: expected an index"},
        {"/nodes/0/camera", "0", "nodes[0].camera: index 0"},
        {"/nodes/0/skin", "0", "nodes[0].skin: index 0"},
        {"/nodes/0/extensions/KHR_lights_punctual/light", "0", "nodes[0].extensions.KHR_lights_punctual.light: index"},
        {kPrimitive + "/attributes/NORMAL", "1", "meshes[0].primitives[0].attributes.NORMAL: index 1"},
        {kPrimitive + "/indices", "1", "meshes[0].primitives[0].indices: index 1"},
        {kPrimitive + "/material", "0", "meshes[0].primitives[0].material: index 0"},
        {kPrimitive + "/targets/0/POSITION", "1", "meshes[0].primitives[0].targets[0].POSITION: index 1"},
        {"/accessors/0/bufferView", "1", "accessors[0].bufferView: index 1"},
        {"/bufferViews/0/buffer", "1", "bufferViews[0].buffer: index 1"},
        {"/images/0/bufferView", "1", "images[0].bufferView: index 1"},
        {"/textures/0/source", "0", "textures[0].source: index 0"},
        {"/textures/0/sampler", "0", "textures[0].sampler: index 0"},
        {"/materials/0/normalTexture/index", "0", "materials[0].normalTexture.index: index 0"},
        {"/skins/0/joints", "[0, 1]", "skins[0].joints[1]: index 1"},
    });
}

TEST(GltfFaults, EveryByteRangeIsChecked) {
    expectRefusals({
        {"/accessors/0/count", "4", "accessors[0]: needs 48 bytes from byte 0, but bufferViews[0] has 36"},
        {"/accessors/0/count", "4294967295", "accessors[0]: needs"},
        {"/accessors/0/count", "18446744073709551615", "accessors[0].count: expected a whole number"},
        {"/accessors/0/byteOffset", "1", "accessors[0]: needs 36 bytes from byte 1"},
        {"/accessors/0/byteOffset", "-4", "accessors[0].byteOffset: expected a whole number"},
        {"/bufferViews/0/byteOffset", "4", "bufferViews[0]: ends at byte 40, but buffers[0] has 36"},
        {"/bufferViews/0/byteOffset", "4294967295", "bufferViews[0]: ends at byte 4294967331"},
        {"/bufferViews/0/byteStride", "8", "bufferViews[0].byteStride: is 8"},
        {"/bufferViews/0/byteStride", "4294967295", "accessors[0]: needs"},
        {"/buffers/0/byteLength", "40", "buffers[0]: is cut short: it has 36 of its 40 bytes"},
        {"/buffers/0/uri", R"("gone.bin")", "buffers[0].uri: cannot find \"gone.bin\""},
        {"/buffers/0/uri", R"("data:;base64,*")", "buffers[0].uri: the data: URI is not valid base64"},
        {"/accessors/0/sparse", R"({"count": 4000000000, "values": {"bufferView": 0},
                                    "indices": {"bufferView": 0, "componentType": 5125}})",
         "accessors[0]: needs"},
    });
}

TEST(GltfFaults, TypesAndValuesAreChecked) {
    expectRefusals({
        {"/nodes/0", "7", "nodes[0]: expected an object, found 7"},
        {"/nodes/0", "null", "nodes[0]: expected an object, found null"},
        {"/nodes/0/mesh", R"("0")", "nodes[0].mesh: expected an index, found \"0\""},
        {"/nodes/0/scale", "[1, 1]", "nodes[0].scale: expected 3 numbers, found 2"},
        {"/nodes/0/scale", "[1, null, 1]", "nodes[0].scale[1]: expected a number"},
        {"/nodes/0/scale", "[1, 1, 1e39]", "nodes[0].scale[2]: expected a number that fits a float"},
        {"/accessors/0", "{}", "accessors[0]: \"componentType\" is missing"},
        {"/accessors/0/componentType", "5130", "accessors[0].componentType: expected one of 5120"},
        {"/accessors/0/type", R"("VEC2")", "accessors[0].type: has 2 components, but POSITION needs 3"},
        {kPrimitive + "/mode", "7", "meshes[0].primitives[0].mode: expected one of 0"},
        {"/materials/0/alphaMode", R"("ADD")", "materials[0].alphaMode: expected one of OPAQUE, MASK, BLEND"},
        {"/asset/version", R"("1.0")", "asset.version: it is glTF 1.0"},
        {"/asset/minVersion", R"("2.1")", "asset.minVersion: it needs glTF 2.1"},
        {"/accessors", "{}", "accessors: expected a list, found an object, as in glTF 1.0"},
    });
}

TEST(GltfFaults, TheTreeIsChecked) {
    expectRefusals({
        {"/nodes/0/children", "[0]", "nodes[0].children: forms a cycle"},
        {"/nodes", R"([{}, {"children": [2]}, {"children": [1]}])", "nodes[2].children: forms a cycle"},
        {"/nodes", R"([{"children": [1]}, {"children": [2]}, {"children": [1]}])",
         "nodes[2].children: node 1 is already"},
    });
}

TEST(GltfFaults, VertexDataIsChecked) {
    GltfFile file;
    EXPECT_THAT(refusal(file.set(kPrimitive + "/indices", file.indices({0, 1, 3}))),
                HasSubstr("meshes[0].primitives[0].indices: vertex index 3 is out of range; the primitive has 3"));
    file = {};
    EXPECT_THAT(refusal(file.set(kPrimitive + "/attributes/NORMAL", file.floats({0, 0, 1}, 3))),
                HasSubstr("meshes[0].primitives[0]: accessors[1] has 1 elements"));
    file = {};
    EXPECT_THAT(refusal(file.set(kPrimitive + "/attributes/POSITION", file.floats(std::vector(9, INFINITY), 3))),
                HasSubstr("accessors[1]: holds a number that is not finite"));
}

TEST(GltfFaults, AFileCutAnywhereIsRefused) {
    const std::string whole = GltfFile().glb();
    for (std::size_t size = 4; size < whole.size(); size += 7) {
        EXPECT_THAT(refusal(whole.substr(0, size)), HasSubstr("cut short")) << size;
    }
    EXPECT_THAT(refusal(R"({"nodes": [{"scale": [1,)"), HasSubstr("nodes[0].scale[0]: not valid JSON"));
    EXPECT_THAT(refusal(R"({"nodes": [{"scale": [1e999, 1, 1]}]})"), HasSubstr("nodes[0].scale: not valid JSON"));
}

TEST(GltfFaults, ARepeatedListCannotOutwitTheIndexCheck) {
    EXPECT_THAT(refusal(R"({"nodes": [{}, {}], "nodes": [{}], "scenes": [{"nodes": [2]}]})"),
                HasSubstr("nodes: appears twice"));
}

TEST(GltfFaults, UnknownExtensionsWarnOnceUnlessRequired) {
    GltfFile file = GltfFile().set("/extensionsUsed", R"(["ACME_fur", "KHR_materials_ior", "ACME_fur"])");
    EXPECT_THAT(Opened(file).warnings, ElementsAre(HasSubstr("ACME_fur is not supported")));
    EXPECT_THAT(refusal(file.set("/extensionsRequired", R"(["ACME_fur"])")), HasSubstr("extensionsRequired: ACME_fur"));
}

TEST(GltfFaults, HarmlessSloppinessLoads) {
    const std::vector<Edit> edits{{"/accessors/0/count", "3.0"},
                                  {"/accessors/0/min", R"([null, "low"])"},
                                  {"/accessors/0/normalized", "0"},
                                  {"/bufferViews/0/byteStride", "0"},
                                  {"/buffers/0/byteLength", "0"},
                                  {"/nodes/0/children", "[]"},
                                  {"/nodes/0/camera", "-1"},
                                  {"/nodes/0/extensions", "null"},
                                  {"/nodes/0/extras", "[1, {}]"},
                                  {"/nodes/0/rotation", "[0, 0, 0, 0]"},
                                  {"/materials", "[]"},
                                  {"/asset/version", R"("2")"},
                                  {"/meshes/0/name", "12"},
                                  {"/meshes/0/extras", R"("text")"}};
    for (const Edit& edit : edits) {
        const Opened opened(GltfFile().set(edit.pointer, edit.json));
        EXPECT_EQ(opened.scene.bounds().max, glm::dvec3(1, 1, 0)) << edit.pointer;
        EXPECT_THAT(opened.warnings, IsEmpty());
    }
}

TEST(GltfLimits, EachIsNamedAndExact) {
    GltfFile file = GltfFile().set("/extensions/KHR_lights_punctual/lights/0/type", R"("point")");
    file.set("/nodes/0/extensions/KHR_lights_punctual/light", 0).set(kPrimitive + "/material", 0);
    file.set("/materials/0/normalTexture/index", file.texture(pngOf(Image(2, 2))));
    file.set("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/SCALE", file.floats(std::vector(60, 1.0f), 3));
    const std::vector<std::tuple<std::uint64_t Limits::*, std::uint64_t, std::string>> needs{
        {&Limits::fileBytes, file.glb().size(), "--max-file-bytes"},
        {&Limits::nesting, 6, "--max-nesting"},
        {&Limits::nodes, 20, "--max-nodes"},
        {&Limits::vertices, 3, "--max-vertices"},
        {&Limits::imagePixels, 4, "--max-image-pixels"},
        {&Limits::lights, 1, "--max-lights"}};
    for (const auto& [limit, needed, flag] : needs) {
        LoadOptions options;
        options.limits.*limit = needed;
        EXPECT_EQ(refusal(file, options), "loaded");
        options.limits.*limit = needed - 1;
        EXPECT_THAT(refusal<LimitError>(file, options), HasSubstr(flag));
    }
}

TEST(GltfLimits, EachUseOfALightCounts) {
    GltfFile file = GltfFile().set("/extensions/KHR_lights_punctual/lights/0/type", R"("point")");
    for (const std::string node : {"0", "1"}) file.set("/nodes/" + node + "/extensions/KHR_lights_punctual/light", 0);
    EXPECT_THAT(refusal<LimitError>(file, {.limits = {.lights = 1}}), HasSubstr("--max-lights"));
}

TEST(GltfLimits, DeepJsonAndDeepTreesAreRefused) {
    EXPECT_THAT(refusal<LimitError>(R"({"extras": )" + std::string(1000, '[')), HasSubstr("--max-nesting"));
    std::string chain = "[";
    for (int node = 1; node < 20; ++node) chain += R"({"children": [)" + std::to_string(node) + "]},";
    const GltfFile file = GltfFile().set("/nodes", chain + "{}]");
    EXPECT_EQ(refusal(file, {.limits = {.nesting = 20}}), "loaded");
    EXPECT_THAT(refusal<LimitError>(file, {.limits = {.nesting = 19}}), HasSubstr("--max-nesting"));
}

TEST(GltfLimits, AccessorsWithNoDataCannotAskForGigabytes) {
    GltfFile file;
    const int huge = file.accessor("", kFloat, "VEC3", 190'000'000);
    const int indices = file.accessor("", kUnsignedInt, "SCALAR", 4'000'000'000);
    EXPECT_THAT(refusal<LimitError>(GltfFile(file).set(kPrimitive + "/attributes/POSITION", huge)),
                HasSubstr("--max-decompressed-bytes"));
    EXPECT_THAT(refusal<LimitError>(GltfFile(file).set(kPrimitive + "/indices", indices)),
                HasSubstr("--max-decompressed-bytes"));
    EXPECT_THAT(refusal<LimitError>(file.set("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/SCALE", huge)),
                HasSubstr("--max-nodes"));
}

} // namespace
} // namespace gnomon::test
