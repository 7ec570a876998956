#include "gltf/gltf_file.hpp"

#include <cmath>

namespace gnomon::test {
namespace {

const std::string kMoveThing = R"({"node": 0, "path": "translation"})";

std::string pointerTo(const std::string& pointer) {
    return R"({"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": ")" + pointer + "\"}}}";
}

/// A channel and its sampler, with keys at 0 and 2 seconds.
struct Keys {
    std::string target;
    std::vector<float> values;
    std::size_t width = 1;
    std::string interpolation = "LINEAR";
};

GltfFile animated(GltfFile file, const std::vector<Keys>& channels, int animation = 0) {
    const std::string base = "/animations/" + std::to_string(animation);
    file.set(base + "/name", "\"clip " + std::to_string(animation) + '"');
    const int times = file.floats({0, 2}, 1);
    for (std::size_t i = 0; i < channels.size(); ++i) {
        const std::string sampler = base + "/samplers/" + std::to_string(i);
        const std::string channel = base + "/channels/" + std::to_string(i);
        file.set(sampler + "/input", times)
            .set(sampler + "/output", file.floats(channels[i].values, channels[i].width));
        file.set(sampler + "/interpolation", '"' + channels[i].interpolation + '"');
        file.set(channel + "/target", channels[i].target).set(channel + "/sampler", std::int64_t(i));
    }
    return file;
}

Opened posed(const GltfFile& file, double seconds) {
    Opened opened(file);
    opened.scene.setTime(seconds);
    return opened;
}

double xAtHalfASecond(const Keys& keys) {
    const Opened opened = posed(animated({}, {keys}), 0.5);
    return opened.scene.transform(opened.thing()).translation.x;
}

TEST(GltfAnimation, TheThreeInterpolationsFollowTheSpecification) {
    EXPECT_EQ(xAtHalfASecond({kMoveThing, {4, 0, 0, 8, 0, 0}, 3, "STEP"}), 4.0);
    EXPECT_EQ(xAtHalfASecond({kMoveThing, {4, 0, 0, 8, 0, 0}, 3}), 5.0);
    // These are the values and slopes of t cubed, which a cubic spline reproduces.
    EXPECT_NEAR(
        xAtHalfASecond({kMoveThing, {0, 0, 0, 0, 0, 0, 0, 0, 0, 12, 0, 0, 8, 0, 0, 12, 0, 0}, 3, "CUBICSPLINE"}), 0.125,
        1e-9);
}

TEST(GltfAnimation, MorphWeightsAndVisibilityAreDriven) {
    GltfFile file = GltfFile().set(kPrimitive + "/targets", R"([{"POSITION": 0}, {"POSITION": 0}])");
    const Opened opened =
        posed(animated(file, {{R"({"node": 0, "path": "weights"})", {0, 1, 1, 0}},
                              {pointerTo("/nodes/0/extensions/KHR_node_visibility/visible"), {0, 1}, 1, "STEP"}}),
              0.5);
    const std::span<const float> weights = opened.scene.morphWeights(opened.thing());
    EXPECT_THAT(std::vector(weights.begin(), weights.end()), ElementsAre(0.25f, 0.75f));
    EXPECT_FALSE(opened.scene.flags(opened.thing()).visible);
}

TEST(GltfAnimation, PointersDriveLightsCamerasAndMaterials) {
    GltfFile file;
    file.set("/extensions/KHR_lights_punctual/lights/0/type", R"("spot")").set("/scenes/0/nodes/1", 1);
    file.set("/nodes/0/extensions/KHR_lights_punctual/light", 0)
        .set("/nodes/1/extensions/KHR_lights_punctual/light", 0);
    file.set("/cameras/0", R"({"type": "perspective", "perspective": {"yfov": 1}})").set("/nodes/0/camera", 0);
    file.set("/materials", "[{}, {}]").set(kPrimitive + "/material", 1);
    const Opened opened = posed(
        animated(file,
                 {{pointerTo("/extensions/KHR_lights_punctual/lights/0/intensity"), {0, 10}},
                  {pointerTo("/cameras/0/perspective/yfov"), {1, 0.5f}},
                  {pointerTo("/materials/0/alphaCutoff"), {0, 0}},
                  {pointerTo("/materials/1/pbrMetallicRoughness/baseColorFactor"), {0, 0, 0, 0, 1, 1, 1, 1}, 4},
                  {pointerTo("/materials/1/extensions/KHR_materials_ior/ior"), {1, 3}},
                  {pointerTo("/materials/1/extensions/KHR_materials_sheen/sheenColorFactor"), {0, 0, 0, 1, 0, 0}, 3},
                  {pointerTo("/materials/1/extras/mood"), {0, 1}}}),
        1.0);
    for (const NodeId lamp : opened.scene.lights()) EXPECT_EQ(opened.scene.light(lamp)->intensity, 5.0f);
    EXPECT_EQ(opened.scene.camera(opened.thing())->yfov, 0.75);
    EXPECT_EQ(opened.material().baseColor, glm::vec4(0.5f));
    EXPECT_EQ(opened.material().ior, 2.0f);
    EXPECT_EQ(opened.material().sheenColor, glm::vec3(0.5f, 0, 0));
    EXPECT_EQ(opened.material().alphaCutoff, 0.5f);
    EXPECT_THAT(opened.warnings, ElementsAre(HasSubstr("/materials/1/extras/mood cannot be animated")));
}

TEST(GltfAnimation, TheCurvesOfATextureTransformCombine) {
    GltfFile file = GltfFile().set(kPrimitive + "/material", 0);
    const std::string transform = "/materials/0/emissiveTexture/extensions/KHR_texture_transform";
    file.set("/materials/0/emissiveTexture/index", file.texture(pngOf(Image(1, 1))))
        .set(transform + "/scale", "[2, 2]");
    file = animated(file, {{pointerTo(transform + "/rotation"), {0, 6}},
                           {pointerTo(transform + "/offset"), {1, 0, 5, 5}, 2, "STEP"}});
    for (const float seconds : {0.3f, 1.0f, 1.99f}) {
        const glm::mat3 matrix = posed(file, seconds).material().textures.at(TextureSlot::emissive).transform;
        const glm::vec3 expected(1 + 2 * std::cos(3 * seconds), -2 * std::sin(3 * seconds), 1);
        EXPECT_THAT(matrix * glm::vec3(1, 0, 1), isNear(expected, 3e-3)) << seconds;
    }
}

TEST(GltfAnimation, RivalsTakeTurnsAndOthersPlayTogether) {
    const Keys move{kMoveThing, {0, 0, 0, 1, 1, 1}, 3};
    const Keys grow{R"({"node": 0, "path": "scale"})", {1, 1, 1, 2, 2, 2}, 3};
    const GltfFile file = animated(animated(animated({}, {move}), {move}, 1), {grow}, 2);
    const auto playing = [&](const std::string& choice) {
        const Opened opened(file, {.animation = choice});
        std::string marks;
        for (const AnimationId id : opened.scene.animations()) marks += opened.scene.animation(id).playing ? '1' : '0';
        return marks;
    };
    EXPECT_EQ(playing(""), "101");
    EXPECT_EQ(playing("all"), "111");
    EXPECT_EQ(playing("none"), "000");
    EXPECT_EQ(playing("1"), "010");
    EXPECT_EQ(playing("clip 2"), "001");
    EXPECT_THAT(refusal<UsageError>(file, {.animation = "Run"}), HasSubstr(R"(0 "clip 0", 1 "clip 1")"));
}

TEST(GltfAnimation, AFileIsPosedAsItLoads) {
    EXPECT_EQ(Opened(animated({}, {{kMoveThing, {4, 0, 0, 8, 0, 0}, 3}})).scene.bounds().min.x, 4.0);
}

TEST(GltfAnimation, FaultsAreNamed) {
    const auto with = [](const Keys& keys) { return animated({}, {keys}); };
    const Keys move{kMoveThing, {0, 0, 0, 1, 1, 1}, 3};
    EXPECT_THAT(refusal(with({kMoveThing, {0, 0, 0}, 3})), HasSubstr("channels[0]: its sampler has 1 output values"));
    EXPECT_THAT(refusal(with({kMoveThing, {0, 0}})), HasSubstr("accessors[2].type"));
    EXPECT_THAT(refusal(with({kMoveThing, {0, 0, 0, NAN, 0, 0}, 3})), HasSubstr("accessors[2]: holds a number"));
    EXPECT_THAT(refusal(with({pointerTo("/nodes/1/scale"), move.values, 3})),
                HasSubstr("/nodes/1/scale is out of range"));
    EXPECT_THAT(refusal(with({pointerTo("/nodes/-1/scale"), move.values, 3})), HasSubstr("is out of range"));
    EXPECT_THAT(refusal(with(move).set("/animations/0/channels/0/sampler", 1)),
                HasSubstr("channels[0].sampler: index 1"));
    GltfFile backwards = with(move);
    backwards.set("/animations/0/samplers/0/input", backwards.floats({2, 1}, 1));
    EXPECT_THAT(refusal(backwards), HasSubstr("accessors[3]: an animation's times must not decrease"));
}

} // namespace
} // namespace gnomon::test
