#include "app/viewer/pick.hpp"
#include "demos/scenes.hpp"
#include "support/files.hpp"
#include "viewer/process.hpp"

#include <gmock/gmock.h>
#include <gnomon/framing.hpp>
#include <gnomon/headless.hpp>
#include <gnomon/image_io.hpp>
#include <gnomon/load.hpp>
#include <gnomon/renderer.hpp>

namespace gnomon::test {
namespace {

constexpr std::string_view kSourceRoot = GNOMON_SOURCE;

Image demoPicture(const std::string& variables, const std::string& options = "") {
    const TempFolder folder;
    Process demo(variables + " gnomon demo --size 160x90 --samples 1 -o out.png " + options, folder.path());
    EXPECT_EQ(demo.wait(), 0);
    EXPECT_EQ(demo.err(), "");
    return loadImage(folder / "out.png");
}

/// The share of pixels for which `holds` is true of the difference `to` - `from`.
double shareWhere(const Image& from, const Image& to, const std::function<bool(glm::ivec3)>& holds) {
    double count = 0;
    for (std::size_t i = 0; i < from.pixels.size(); ++i) {
        count += double(holds(glm::ivec3(to.pixels[i]) - glm::ivec3(from.pixels[i])));
    }
    return count / double(from.pixels.size());
}

TEST(Demo, WithNoDisplaySaysWhatWorksWithoutOne) {
    for (const char* command : {"gnomon demo", "gnomon view"}) {
        Process program(command, ".");
        EXPECT_EQ(program.wait(), 1);
        EXPECT_THAT(program.err(), testing::AllOf(testing::HasSubstr("no display"), testing::HasSubstr("-o out.png")));
    }
}

TEST(Demo, ShadowsFollowTheVariablesAndEachLacksOneLightsColour) {
    const Image shadowed = demoPicture("");
    const Image plain = demoPicture("OPENGLCONTEXT_SHADOWS=no");
    EXPECT_GT(shareWhere(shadowed, plain, [](glm::ivec3 lost) { return lost.r > 25 + lost.b; }), 0.01) << "the spot's";
    EXPECT_GT(shareWhere(shadowed, plain, [](glm::ivec3 lost) { return lost.b > 25 + lost.r; }), 0.01) << "the point's";
    EXPECT_EQ(demoPicture("GNOMON_SHADOWS=off", "--shadows on"), shadowed);
    EXPECT_NE(demoPicture("", "--time 2"), shadowed);
}

TEST(Demo, TheNightSceneHasAsManyShadowedLampsAsAskedFor) {
    for (const int lamps : {1, 7, 1024}) EXPECT_EQ(demos::nightScene(lamps, Shading::vrml).lights().size(), lamps);
    EXPECT_EQ(Process("gnomon demo --lights 1025", ".").wait(), 2);

    const HeadlessContext context;
    Renderer renderer(context.loader(), demos::settings());
    Scene scene = demos::nightScene(20, Shading::metallicRoughness);
    renderer.drawOffscreen(scene, scene.view(scene.cameras().front()), {160, 90});
    EXPECT_EQ(renderer.stats().shadowedLights, 20);
}

TEST(Demo, TheSmallestProgramDrawsAShadow) {
    const TempFolder folder;
    ASSERT_EQ(Process("smallest", folder.path()).wait(), 0);
    const Image image = loadImage(folder / "smallest.png");
    Scene same;
    same.add(Shape{planeMesh({4, 4})});
    same.add(Shape{sphereMesh(0.5f)}, {.translation = {0, 0.8, 0}});
    const app::Viewport viewport{frameScene(same, {640, 360}), {640, 360}};
    const auto greyAt = [&](const glm::dvec3& point) {
        const glm::ivec2 pixel = viewport.pixelOf(point);
        return image.at(pixel.x, pixel.y).g;
    };
    // The ray from the sun through the ball's centre meets the floor here.
    EXPECT_LT(greyAt({0.8 / 3, 0, -1.6 / 3}), 70);
    EXPECT_GT(greyAt({-0.8 / 3, 0, 1.6 / 3}), 180);
}

TEST(Scenes, AreSmallLoadWithoutAWarningAndMarkEveryLight) {
    int count = 0;
    for (const auto& entry : std::filesystem::directory_iterator(std::filesystem::path(kSourceRoot) / "scenes")) {
        if (entry.is_directory()) continue;
        ++count;
        SCOPED_TRACE(entry.path());
        EXPECT_LT(entry.file_size(), 200'000);
        Scene scene;
        loadScene(scene, entry.path(), {.strict = true});
        EXPECT_FALSE(scene.cameras().empty());
        EXPECT_FALSE(scene.lights().empty());
        for (const NodeId node : scene.lights()) EXPECT_TRUE(scene.light(node)->shadow.cast.has_value());
    }
    EXPECT_GE(count, 3);
}

TEST(Tutorial, QuotesTheCompiledFiles) {
    const std::filesystem::path root(kSourceRoot);
    std::string sources;
    for (const auto& entry : std::filesystem::directory_iterator(root / "demos")) sources += contentOf(entry);
    const std::string page = contentOf(root / "docs/tutorial.md");
    const std::string fence = "```cpp\n";
    int quotes = 0;
    for (std::size_t at = 0; (at = page.find(fence, at)) != std::string::npos; ++quotes) {
        at += fence.size();
        const std::string quote = page.substr(at, page.find("```", at) - at);
        EXPECT_TRUE(sources.find(quote) != std::string::npos) << quote;
    }
    EXPECT_GE(quotes, 5);
}

} // namespace
} // namespace gnomon::test
