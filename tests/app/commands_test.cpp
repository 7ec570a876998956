#include "app/program.hpp"

#include <gnomon/version.hpp>

namespace gnomon::test {
namespace {

using Commands = Program;

/// Pixels of the top view: the floor one metre to either side of the box.
constexpr glm::ivec2 kInShadow{40, 32};
constexpr glm::ivec2 kInSun{24, 32};

int greenAt(const Image& image, glm::ivec2 pixel) {
    return image.at(pixel.x, pixel.y).g;
}

TEST_F(Commands, RenderDrawsAShadowUnlessToldNotTo) {
    render("scene.gltf -o on.png");
    render("scene.gltf --shadows off -o off.png");
    EXPECT_LT(greenAt(image("on.png"), kInShadow), greenAt(image("on.png"), kInSun) / 2);
    EXPECT_NEAR(greenAt(image("off.png"), kInShadow), greenAt(image("off.png"), kInSun), 8);
}

TEST_F(Commands, AFlagBeatsAVariableWhichBeatsTheDefault) {
    ASSERT_TRUE(endsWith(shell(std::string("GNOMON_SHADOW_CASCADES=2 OPENGLCONTEXT_SHADOWS=0 GNOMON_EV=1 "
                                           "GNOMON_TIME=0.5 GNOMON_SIZE=8x8 GNOMON_CAMERA= ") +
                               kRender + "--ground scene.gltf --ev -1 -o out.png"),
                         0));
    Metadata recorded = loadMetadata(folder / "out.png");
    EXPECT_EQ(image("out.png").width, 64);
    EXPECT_EQ(recorded["gnomon:time"], "0.5");
    EXPECT_EQ(recorded["gnomon:cascades"], "2");
    EXPECT_EQ(recorded["gnomon:shadows"], "off");
    EXPECT_EQ(recorded["gnomon:ev"], "-1");
    EXPECT_EQ(recorded["gnomon:ground"], "on");
    EXPECT_EQ(recorded["gnomon:tonemap"], "neutral");
    EXPECT_THAT(recorded["gnomon:driver"], HasSubstr("OpenGL"));
}

TEST_F(Commands, SizeFollowsTheCamerasAspect) {
    ASSERT_TRUE(endsWith(shell("gnomon render scene.gltf --camera Front --samples 1 --shadows off -o out.JPG"), 0));
    EXPECT_EQ(image("out.JPG").width, 1280);
    EXPECT_EQ(image("out.JPG").height, 160);
    EXPECT_TRUE(bytes("out.JPG").starts_with("\xff\xd8"));
}

TEST_F(Commands, SeveralFilesAreOneScene) {
    Json model = boxOnFloor();
    model["scenes"][0]["nodes"] = {0, kBoxNode, kTopCameraNode};
    write("model.gltf", model);
    Json lights = boxOnFloor();
    lights["scenes"][0]["nodes"] = {kSunNode};
    write("lights.gltf", lights);
    render("scene.gltf -o whole.png");
    render("model.gltf lights.gltf -o joined.png");
    render("model.gltf --with lights.gltf -o '{name}.png'");
    EXPECT_EQ(image("joined.png"), image("whole.png"));
    EXPECT_EQ(image("model.png"), image("whole.png"));
}

TEST_F(Commands, HideTakesAwayANodeAndItsShadow) {
    render("scene.gltf --hide Box -o out.png");
    EXPECT_NEAR(greenAt(image("out.png"), kInShadow), greenAt(image("out.png"), kInSun), 8);
}

TEST_F(Commands, BenchPrintsOneLineAndSavesItsLastFrame) {
    const Outcome outcome = shell("gnomon bench scene.gltf --size 64x64 --samples 1 --shadow-tile-size 256 "
                                  "--time 0.7 --frames 4 --warmup 1 --passes -o last.png");
    ASSERT_TRUE(endsWith(outcome, 0));
    EXPECT_EQ(std::ranges::count(outcome.out, '\n'), 1);
    const Json report = Json::parse(outcome.out);
    EXPECT_EQ(report.at("lights"), 1);
    EXPECT_EQ(report.at("shadowed_lights"), 1);
    EXPECT_LE(report.at("median_ms"), report.at("p99_ms"));
    EXPECT_LE(report.at("mean_ms"), report.at("max_ms"));
    for (const char* key : {"first_frame_ms", "camera_triangles", "slices_drawn", "lighting_ms"}) {
        EXPECT_GT(report.at(key), 0) << key;
    }
    // At 0.75 s the box has slid 1.5 m, and its shadow with it.
    EXPECT_EQ(loadMetadata(folder / "last.png")["gnomon:time"], "0.75");
    EXPECT_LT(greenAt(image("last.png"), kInShadow + glm::ivec2(0, 12)), greenAt(image("last.png"), kInShadow) / 2);
}

TEST_F(Commands, InfoListsTheDeviceAndTheScene) {
    const Json report = Json::parse(shell("gnomon info scene.gltf --texture-units 16 --json").out);
    EXPECT_FALSE(report.at("devices").empty());
    EXPECT_EQ(report.at("device").at("texture_units"), 16);
    EXPECT_FALSE(report.at("device").at("shadow_budget").empty());
    const Json& scene = report.at("scene");
    EXPECT_EQ(scene.at("triangles"), 24);
    EXPECT_EQ(scene.at("lights").at(0).at("type"), "sun");
    EXPECT_EQ(scene.at("cameras").at(1).at("name"), "Front");
    EXPECT_EQ(scene.at("duration"), 1.0);
    EXPECT_THAT(shell("gnomon info scene.gltf").out, HasSubstr("triangles: 24\n"));
}

TEST_F(Commands, HelpAndVersionAreResults) {
    EXPECT_EQ(shell("gnomon --version").out, "gnomon " + std::string(version()) + '\n');
    EXPECT_THAT(shell("gnomon --help").out, HasSubstr("gnomon render hall.glb"));
    EXPECT_THAT(shell("gnomon help render").out, HasSubstr("GNOMON_SHADOW_CASCADES"));
    EXPECT_TRUE(endsWith(shell("gnomon"), 2, "Usage"));
    EXPECT_TRUE(endsWith(shell("gnomon rendre scene.gltf"), 2, "rendre"));
}

TEST_F(Commands, AWrongCallSaysWhatIsWrongAndWritesNothing) {
    const std::vector<std::pair<std::string, std::string>> calls{
        {"--size 0x4", "--size"},
        {"--size 64", "--size"},
        {"--time soon", "--time"},
        {"--time nan", "--time"},
        {"--soft-shadows maybe", "off, on"},
        {"--cascades 5", "1 to 4"},
        {"--colour red", "--colour"},
        {"--eye 1,2", "x,y,z"},
        {"--eye 1,2,3 --azimuth 4", "--azimuth"},
        {"--camera 0 --ortho", "--ortho"},
        {"--pose 2,0,0,0,0,2,0,0,0,0,2,0", "without scale"},
        {"--near 2 --far 1", "--far"},
        {"--frames 3", "{frame"},
        {"--frames 5:2", "--frames"},
        {"--camera all", "{camera}"},
        {"--shard 5/4", "--shard"},
        {"--exact", "--reference"},
        {"-o out.gif", ".png"},
        {"-o '{nmae}.png'", "{name}"},
        {"--normals out.png", "two outputs"},
        {"--device quantum", "gpu"},
        {"--camera Side", "\"Front\""},
        {"--hide Ghost", "Ghost"},
        {"--animation Dance", "Slide"},
    };
    for (const auto& [options, words] : calls) {
        EXPECT_TRUE(endsWith(tryRender("scene.gltf -o out.png " + options), 2, words)) << options;
    }
    EXPECT_TRUE(endsWith(tryRender("scene.gltf"), 2, "-o"));
    EXPECT_TRUE(endsWith(shell("GNOMON_SHADOWS_SOFT=maybe gnomon info"), 2, "GNOMON_SHADOWS_SOFT"));
    EXPECT_THAT(files(), ElementsAre("scene.gltf"));
}

} // namespace
} // namespace gnomon::test
