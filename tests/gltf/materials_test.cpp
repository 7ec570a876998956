#include "gltf/gltf_file.hpp"

#include <webp/encode.h>

namespace gnomon::test {
namespace {

constexpr glm::u8vec4 kRed{255, 0, 0, 255};
constexpr glm::u8vec4 kBlue{0, 0, 255, 255};

/// Textures 0 and 1 are red and blue.
GltfFile withMaterial(const std::string& json) {
    GltfFile file;
    file.texture(pngOf(Image(1, 1, kRed)));
    file.texture(pngOf(Image(1, 1, kBlue)));
    return file.set("/materials/0", json).set(kPrimitive + "/material", 0);
}

glm::u8vec4 colorIn(const Opened& opened, TextureSlot slot) {
    return opened.material().textures.at(slot).image->at(0, 0);
}

const std::string kTextured = R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}})";

TEST(GltfMaterials, TheDefaultIsTheSpecifications) {
    const Material expected{.baseColor = glm::vec4(1.0f), .metallic = 1.0f, .roughness = 1.0f};
    EXPECT_EQ(Opened(GltfFile()).material(), expected);
    EXPECT_EQ(Opened(withMaterial("{}")).material(), expected);
}

TEST(GltfMaterials, EveryFactorIsRead) {
    const Opened opened(withMaterial(R"({"name": "all \"of\" it\n", "alphaMode": "MASK", "alphaCutoff": 0.25,
        "doubleSided": true, "emissiveFactor": [1, 0.5, 0],
        "pbrMetallicRoughness": {"baseColorFactor": [0.1, 0.2, 0.3, 0.4], "metallicFactor": 0, "roughnessFactor": 0.7},
        "extensions": {
            "KHR_materials_emissive_strength": {"emissiveStrength": 3000000000},
            "KHR_materials_ior": {"ior": 1.33},
            "KHR_materials_specular": {"specularFactor": 0.6, "specularColorFactor": [2, 1, 0.5]},
            "KHR_materials_clearcoat": {"clearcoatFactor": 0.9, "clearcoatRoughnessFactor": 0.15},
            "KHR_materials_sheen": {"sheenColorFactor": [0, 1, 0], "sheenRoughnessFactor": 0.35},
            "KHR_materials_transmission": {"transmissionFactor": 0.45},
            "KHR_materials_volume": {"thicknessFactor": 2, "attenuationDistance": 5, "attenuationColor": [1, 0, 1]}}})"));
    const Material expected{.baseColor = {0.1f, 0.2f, 0.3f, 0.4f},
                            .metallic = 0.0f,
                            .roughness = 0.7f,
                            .emissive = {1.0f, 0.5f, 0.0f},
                            .emissiveStrength = 3e9f,
                            .alphaMode = AlphaMode::mask,
                            .alphaCutoff = 0.25f,
                            .doubleSided = true,
                            .ior = 1.33f,
                            .specular = 0.6f,
                            .specularColor = {2.0f, 1.0f, 0.5f},
                            .clearcoat = 0.9f,
                            .clearcoatRoughness = 0.15f,
                            .sheenColor = {0.0f, 1.0f, 0.0f},
                            .sheenRoughness = 0.35f,
                            .transmission = 0.45f,
                            .thickness = 2.0f,
                            .attenuationColor = {1.0f, 0.0f, 1.0f},
                            .attenuationDistance = 5.0f,
                            .name = "all \"of\" it\n"};
    EXPECT_EQ(opened.material(), expected);
}

TEST(GltfMaterials, EachTextureLandsInItsSlot) {
    using enum TextureSlot;
    const std::string extension = "extensions/KHR_materials_";
    const std::map<TextureSlot, std::string> paths{{baseColor, "pbrMetallicRoughness/baseColor"},
                                                   {metallicRoughness, "pbrMetallicRoughness/metallicRoughness"},
                                                   {normal, "normal"},
                                                   {emissive, "emissive"},
                                                   {occlusion, "occlusion"},
                                                   {transmission, extension + "transmission/transmission"},
                                                   {clearcoat, extension + "clearcoat/clearcoat"},
                                                   {specularColor, extension + "specular/specularColor"},
                                                   {specular, extension + "specular/specular"},
                                                   {sheenColor, extension + "sheen/sheenColor"},
                                                   {thickness, extension + "volume/thickness"},
                                                   {clearcoatNormal, extension + "clearcoat/clearcoatNormal"},
                                                   {clearcoatRoughness, extension + "clearcoat/clearcoatRoughness"},
                                                   {sheenRoughness, extension + "sheen/sheenRoughness"}};
    const GltfFile plain = withMaterial("{}");
    for (const auto& [slot, path] : paths) {
        const Opened opened(GltfFile(plain).set("/materials/0/" + path + "Texture",
                                                R"({"index": 1, "texCoord": 1, "scale": 2, "strength": 0.5})"));
        ASSERT_EQ(opened.material().textures.size(), 1U) << path;
        EXPECT_EQ(colorIn(opened, slot), kBlue);
        EXPECT_EQ(opened.material().textures.at(slot).uvSet, 1);
        EXPECT_EQ(opened.material().normalScale, slot == normal ? 2.0f : 1.0f);
        EXPECT_EQ(opened.material().clearcoatNormalScale, slot == clearcoatNormal ? 2.0f : 1.0f);
        EXPECT_EQ(opened.material().occlusionStrength, slot == occlusion ? 0.5f : 1.0f);
    }
}

TEST(GltfMaterials, OtherEquationsReplaceTheFallback) {
    GltfFile glossy = withMaterial(kTextured);
    glossy.set(
        "/materials/0/extensions/KHR_materials_pbrSpecularGlossiness",
        R"({"specularFactor": [0, 0.5, 1], "glossinessFactor": 0.75, "specularGlossinessTexture": {"index": 1}})");
    const Opened opened(glossy);
    EXPECT_EQ(opened.material().shading, Shading::specularGlossiness);
    EXPECT_EQ(opened.material().roughness, 0.25f);
    EXPECT_EQ(opened.material().specularColor, glm::vec3(0, 0.5f, 1));
    EXPECT_EQ(colorIn(opened, TextureSlot::metallicRoughness), kBlue);
    EXPECT_FALSE(opened.material().textures.contains(TextureSlot::baseColor));

    const Opened unlit(withMaterial(kTextured).set("/materials/0/extensions/KHR_materials_unlit", "{}"));
    EXPECT_EQ(unlit.material().shading, Shading::unlit);
    EXPECT_EQ(colorIn(unlit, TextureSlot::baseColor), kRed);
}

TEST(GltfMaterials, SamplersAreRead) {
    GltfFile file = withMaterial(kTextured).set("/textures/0/sampler", 0);
    const auto samplerOf = [&](const std::string& json) {
        return Opened(file.set("/samplers/0", json)).material().textures.at(TextureSlot::baseColor).sampler;
    };
    EXPECT_EQ(samplerOf("{}"), Sampler());
    EXPECT_EQ(samplerOf(R"({"wrapS": 33071, "wrapT": 33648, "magFilter": 9728, "minFilter": 9729})"),
              (Sampler{Wrap::clamp, Wrap::mirror, false, true, false}));
    EXPECT_EQ(samplerOf(R"({"minFilter": 9986})"), (Sampler{.smoothFar = false}));
}

TEST(GltfMaterials, TextureTransformScalesThenTurnsThenMoves) {
    const Opened opened(withMaterial(R"({"emissiveTexture": {"index": 0, "extensions": {"KHR_texture_transform":
        {"offset": [10, 20], "rotation": 1.57079633, "scale": [2, 3], "texCoord": 2}}}})"));
    const Texture& texture = opened.material().textures.at(TextureSlot::emissive);
    // V runs down, so a quarter turn counter-clockwise takes +U to -V.
    EXPECT_THAT(texture.transform * glm::vec3(1, 0, 1), isNear(glm::vec3(10, 18, 1)));
    EXPECT_THAT(texture.transform * glm::vec3(0, 1, 1), isNear(glm::vec3(13, 20, 1)));
    EXPECT_EQ(texture.uvSet, 2);
}

TEST(GltfMaterials, AHighUvSetTakesAFreePlace) {
    GltfFile file = withMaterial(kTextured).set("/materials/0/emissiveTexture", R"({"index": 1, "texCoord": 7})");
    file.set(kPrimitive + "/attributes/TEXCOORD_0", file.floats(std::vector(6, 0.25f), 2));
    file.set(kPrimitive + "/attributes/TEXCOORD_7", file.floats(std::vector(6, 0.75f), 2));
    const Opened opened(file);
    const auto firstUv = [&](TextureSlot slot) {
        return opened.mesh().uvSets.at(std::size_t(opened.material().textures.at(slot).uvSet)).at(0);
    };
    EXPECT_EQ(firstUv(TextureSlot::baseColor), glm::vec2(0.25f));
    EXPECT_EQ(firstUv(TextureSlot::emissive), glm::vec2(0.75f));
}

TEST(GltfMaterials, OnlyUsedImagesAreDecodedAndEachOnce) {
    GltfFile file = withMaterial(kTextured).set("/images/2/bufferView", 1).set("/textures/2/source", 2);
    file.set("/materials/0/normalTexture/index", 2).set("/materials/1/normalTexture/index", 1);
    const Opened opened(file, {.limits = {.imagePixels = 1}});
    const auto& textures = opened.material().textures;
    EXPECT_EQ(textures.at(TextureSlot::baseColor).image, textures.at(TextureSlot::normal).image);
}

TEST(GltfMaterials, AMissingTextureIsAWarningAndAPlainMaterial) {
    GltfFile file = withMaterial(R"({"emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 1}})");
    const Opened opened(file.set("/images/0", "{}").set("/images/1", R"({"uri": "gone.png"})"));
    EXPECT_THAT(opened.warnings, ElementsAre(HasSubstr("images[1]: cannot find \"gone.png\"")));
    EXPECT_THAT(opened.material().textures, IsEmpty());
    EXPECT_EQ(opened.material().emissive, glm::vec3(0.0f));
    EXPECT_THAT(refusal(file, {.strict = true}), HasSubstr("gone.png"));
}

TEST(GltfMaterials, WebpIsPreferredAndBasisFallsBack) {
    std::uint8_t* encoded = nullptr;
    const std::size_t size = WebPEncodeLosslessRGBA(&kBlue.x, 1, 1, 4, &encoded);
    GltfFile webp = withMaterial(kTextured);
    webp.set("/textures/0/extensions/EXT_texture_webp/source", webp.texture({encoded, encoded + size}));
    WebPFree(encoded);
    EXPECT_EQ(colorIn(Opened(webp), TextureSlot::baseColor), kBlue);

    GltfFile basis = withMaterial(kTextured).set("/extensionsRequired", R"(["KHR_texture_basisu"])");
    const Opened fallback(basis.set("/textures/0/extensions/KHR_texture_basisu/source", 1));
    EXPECT_EQ(colorIn(fallback, TextureSlot::baseColor), kRed);
    EXPECT_THAT(fallback.warnings, IsEmpty());
    EXPECT_THAT(Opened(basis.erase("/textures/0/source")).warnings, ElementsAre(HasSubstr("KHR_texture_basisu")));
}

TEST(GltfMaterials, VariantsAreChosenByNameOrIndex) {
    GltfFile file = withMaterial(R"({"name": "usual"})").set("/materials/1/name", R"("special")");
    file.set("/extensions/KHR_materials_variants/variants", R"([{}, {"name": "Night"}])");
    file.set(kPrimitive + "/extensions/KHR_materials_variants/mappings", R"([{"material": 1, "variants": [1]}])");
    EXPECT_EQ(Opened(file).material().name, "usual");
    EXPECT_EQ(Opened(file, {.variant = "0"}).material().name, "usual");
    EXPECT_EQ(Opened(file, {.variant = "1"}).material().name, "special");
    EXPECT_EQ(Opened(file, {.variant = "Night"}).material().name, "special");
    EXPECT_THAT(refusal<UsageError>(file, {.variant = "Day"}),
                HasSubstr(R"(no variant "Day"; it has 0 "", 1 "Night")"));
}

} // namespace
} // namespace gnomon::test
