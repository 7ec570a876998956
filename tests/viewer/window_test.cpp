#include "support/files.hpp"
#include "viewer/desktop.hpp"

#include <chrono>
#include <glm/glm.hpp>
#include <gmock/gmock.h>
#include <gnomon/image_io.hpp>
#include <thread>

namespace gnomon::test {
namespace {

using testing::HasSubstr;

constexpr glm::u8vec4 kRed(255, 0, 0, 255);
constexpr glm::u8vec4 kGreen(0, 255, 0, 255);
constexpr glm::u8vec4 kBlue(0, 0, 255, 255);
constexpr glm::u8vec4 kYellow(255, 255, 0, 255);

/// Three glowing balls, 2 m apart and 10 m away. In a window 240 pixels high, a metre there is 40 pixels.
std::string balls(const std::string& leftColor = "1 0 0") {
    return R"(#VRML V2.0 utf8
        NavigationInfo { headlight FALSE }
        Background { skyColor 0 0 0 }
        Viewpoint { position 0 0 10  fieldOfView 0.58291 }
        Viewpoint { position 0 0 -10  orientation 0 1 0 3.14159  fieldOfView 0.58291 }
        PROTO Ball [ field SFColor glow 0 0 0 ] { Shape { geometry Sphere { radius 0.5 }
            appearance Appearance { material Material { diffuseColor 0 0 0  emissiveColor IS glow } } } }
        Ball { glow 0 1 0 }
        Transform { translation 2 0 0  children Ball { glow 0 0 1 } }
        DEF Left Transform { translation -2 0 0  children Ball { glow )" +
           leftColor + " } }\n";
}

/// Lifts the left ball by 2 m in the first second, where it stays.
constexpr const char* kRise = R"(
    DEF Clock TimeSensor { cycleInterval 1 }
    DEF Path PositionInterpolator { key [0 1]  keyValue [-2 0 0, -2 2 0] }
    ROUTE Clock.fraction_changed TO Path.set_fraction  ROUTE Path.value_changed TO Left.set_translation)";

/// A lamp, and a wall behind the balls that it lights in full yellow.
constexpr const char* kLitWall = R"(
    DirectionalLight { direction 0 0 -1  castShadows FALSE }
    Transform { translation 0 0 -3  children Shape { geometry Box { size 40 40 0.1 }
        appearance Appearance { material Material { diffuseColor 1 1 0 } } } })";

/// The pixels of one colour.
struct Patch {
    int area = 0;
    glm::dvec2 middle{0.0};
};

Patch patchOf(const Image& image, const glm::u8vec4& color) {
    Patch patch;
    for (int i = 0; i < image.width * image.height; ++i) {
        if (image.pixels[std::size_t(i)] != color) continue;
        const glm::ivec2 at(i % image.width, i / image.width);
        patch.middle += (glm::dvec2(at) + 0.5 - patch.middle) / double(++patch.area);
    }
    return patch;
}

/// Drives the real program through an X server.
class Viewing : public testing::Test {
protected:
    Viewing() { folder.write("scene.wrl", balls()); }

    void TearDown() override {
        if (!program || !program->running()) return;
        desktop.requestClose();
        EXPECT_EQ(program->wait(), 0) << program->err();
    }

    void launch(const std::string& command) {
        program.emplace(desktop.variables() + command, folder.path());
        ASSERT_TRUE(eventually([&] { return desktop.window() != 0 || !program->running(); }));
        ASSERT_TRUE(program->running()) << program->err();
        desktop.xdotool("mousemove 160 200");
    }

    /// Opens scene.wrl with the interface hidden.
    void view(const std::string& options = "") {
        ASSERT_NO_FATAL_FAILURE(launch("gnomon scene.wrl --size 320x240 --samples 2 " + options));
        desktop.xdotool("key Tab");
        ASSERT_TRUE(shows(kGreen, {160, 120}));
    }

    [[nodiscard]] Patch patch(const glm::u8vec4& color) const { return patchOf(desktop.pixels(), color); }

    [[nodiscard]] testing::AssertionResult shows(const glm::u8vec4& color, glm::dvec2 at) const {
        Patch seen;
        if (eventually([&] { return (seen = patch(color)).area > 0 && glm::distance(seen.middle, at) < 2.0; })) {
            return testing::AssertionSuccess();
        }
        return testing::AssertionFailure()
               << seen.area << " pixels at " << seen.middle.x << ", " << seen.middle.y << "\n"
               << program->err();
    }

    /// Presses a key that prints a line, and returns the line.
    std::string lineFrom(const std::string& key) {
        const std::size_t before = program->out().size();
        desktop.xdotool("key " + key);
        EXPECT_TRUE(eventually([&] { return program->out().find('\n', before) != std::string::npos; }));
        const std::string line = program->out().substr(before);
        return line.substr(0, line.find('\n'));
    }

    /// Waits for half a second in which the program uses next to no processor time.
    bool rests() {
        return eventually([&] {
            const double before = program->cpuSeconds();
            std::this_thread::sleep_for(std::chrono::milliseconds(500));
            return program->cpuSeconds() - before < 0.005;
        });
    }

    /// The screenshot must be, byte for byte, what the copied command renders.
    void expectCommandGivesScreenshot() {
        const std::string screenshot = lineFrom("p");
        const std::string command = lineFrom("ctrl+c");
        Process render(command + " -o rendered.png --device cpu", folder.path());
        ASSERT_EQ(render.wait(), 0) << command << "\n" << render.err();
        EXPECT_TRUE(contentOf(folder / screenshot) == contentOf(folder / "rendered.png")) << command;
    }

    TempFolder folder;
    Desktop desktop;
    std::optional<Process> program;
};

TEST_F(Viewing, DraggingOrbitsAndPans) {
    ASSERT_NO_FATAL_FAILURE(view());
    EXPECT_EQ(desktop.title(), "scene.wrl - Gnomon");
    EXPECT_TRUE(shows(kRed, {80, 120}));
    // The window's height is half a turn, about the green ball's front: the balls end up 9 m away.
    desktop.xdotool("mousemove 40 200 mousedown 1 mousemove 280 200 mouseup 1");
    EXPECT_TRUE(shows(kRed, {160 + 800.0 / 9, 120}));
    desktop.xdotool("key c key c");
    EXPECT_TRUE(shows(kRed, {240, 120})) << "the file's second camera";
    desktop.xdotool("mousemove 160 120 mousedown 2 mousemove 160 158 mouseup 2");
    EXPECT_TRUE(shows(kGreen, {160, 120 + 38 * 9.5 / 10}));
}

TEST_F(Viewing, ZoomsToThePointerFliesAndFramesTheSelection) {
    ASSERT_NO_FATAL_FAILURE(view());
    const int before = patch(kBlue).area;
    desktop.xdotool("mousemove 240 120 click --repeat 3 --delay 1 4");
    EXPECT_TRUE(eventually([&] { return patch(kBlue).area > 2.5 * before; }));
    EXPECT_TRUE(shows(kBlue, {241, 120}));

    desktop.xdotool("key c");
    EXPECT_TRUE(shows(kRed, {80, 120}));
    desktop.xdotool("key --delay 0 d d d");
    EXPECT_TRUE(eventually([&] { return patch(kGreen).middle.x < 158; }));
    desktop.xdotool("key c mousemove 80 120 click 1 key f");
    EXPECT_TRUE(shows(kRed, {160, 120}));
    EXPECT_GT(patch(kRed).area, 3.14 * 100 * 100) << "it fills nine tenths of the height";
    desktop.xdotool("key Home");
    EXPECT_TRUE(shows(kGreen, {160, 120}));
}

TEST_F(Viewing, FollowsAResize) {
    ASSERT_NO_FATAL_FAILURE(view());
    desktop.xdotool("windowsize " + std::to_string(desktop.window()) + " 500 360");
    EXPECT_TRUE(shows(kRed, {250 - 120, 180}));
}

TEST_F(Viewing, ReloadsAChangedFileAndKeepsTheSceneWhenItIsBroken) {
    ASSERT_NO_FATAL_FAILURE(view());
    desktop.xdotool("key c");
    ASSERT_TRUE(shows(kRed, {240, 120}));
    folder.write("scene.wrl", balls("1 1 0"));
    EXPECT_TRUE(shows(kYellow, {240, 120})) << "from the same camera";
    ASSERT_TRUE(rests());
    const Image sound = desktop.pixels();

    folder.write("scene.wrl", "This is no scene.");
    EXPECT_TRUE(eventually([&] { return desktop.pixels() != sound; })) << "the error is shown";
    EXPECT_THAT(program->err(), HasSubstr("scene.wrl"));
    EXPECT_TRUE(shows(kYellow, {240, 120}));

    std::filesystem::rename(folder.write("draft", balls("1 1 0")), folder / "scene.wrl");
    EXPECT_TRUE(eventually([&] { return desktop.pixels() == sound; })) << "the error goes";
}

TEST_F(Viewing, OpensADroppedFile) {
    ASSERT_NO_FATAL_FAILURE(launch("gnomon view --size 320x240 --samples 1"));
    desktop.xdotool("key Tab");
    desktop.drop(folder / "scene.wrl");
    EXPECT_TRUE(shows(kRed, {80, 120}));
    desktop.drop(folder.write("other.wrl", balls("1 1 0")));
    EXPECT_TRUE(shows(kYellow, {80, 120}));
    EXPECT_EQ(desktop.title(), "other.wrl - Gnomon");
}

TEST_F(Viewing, StartsPausedAtAGivenTimeThenPlaysToTheEndAndRests) {
    folder.write("scene.wrl", balls() + kRise);
    ASSERT_NO_FATAL_FAILURE(view("--time 0.5"));
    ASSERT_TRUE(rests());
    EXPECT_TRUE(shows(kRed, {80, 80}));
    desktop.xdotool("key space");
    EXPECT_TRUE(shows(kRed, {80, 40}));
    EXPECT_TRUE(rests());
    desktop.xdotool("key Tab mousemove 65 215 click 1 key Tab");
    EXPECT_TRUE(eventually([&] { return patch(kRed).middle.y > 110; })) << "a click near the timeline's start";
}

TEST_F(Viewing, RestsWhileMinimised) {
    ASSERT_NO_FATAL_FAILURE(launch("gnomon demo --size 160x120 --shadow-tile-size 128"));
    const auto moves = [&] {
        const Image before = desktop.pixels();
        return eventually([&] { return desktop.pixels() != before; });
    };
    ASSERT_TRUE(moves());
    desktop.setMinimised(true);
    EXPECT_TRUE(rests());
    desktop.setMinimised(false);
    EXPECT_TRUE(moves());
}

TEST_F(Viewing, RefinesToTheRenderedPicture) {
    ASSERT_NO_FATAL_FAILURE(view());
    desktop.xdotool("mousemove 100 100 mousedown 1 mousemove 131 117 mouseup 1");
    expectCommandGivesScreenshot();
    const Image rendered = loadImage(folder / "rendered.png");
    EXPECT_TRUE(eventually([&] { return desktop.pixels() == rendered; }));
    EXPECT_EQ(lineFrom("p"), "scene-002.png") << "the first screenshot is kept";
}

TEST_F(Viewing, TheDemosKeysChangeThePictureAndTheCommand) {
    ASSERT_NO_FATAL_FAILURE(launch(
        "OPENGLCONTEXT_SHADOW_CASCADES=2 gnomon demo --size 192x208 --samples 1 --time 3 --shadow-tile-size 256"));
    ASSERT_TRUE(eventually([&] { return desktop.title() == "demo - Gnomon"; }));
    Image before = loadImage(folder / lineFrom("p"));
    for (const char* key : {"2", "1", "4"}) {
        desktop.xdotool(std::string("key ") + key);
        Image after;
        EXPECT_TRUE(eventually([&] { return (after = loadImage(folder / lineFrom("p"))) != before; })) << key;
        before = after;
    }
    desktop.xdotool("key 1 key 3");
    EXPECT_THAT(lineFrom("ctrl+c"),
                HasSubstr("demo --materials vrml --time 3 --size 192x208 --soft-shadows on --cascades 3"));
    expectCommandGivesScreenshot();
}

TEST_F(Viewing, EachPanelAndTheKeyListOpenAndClose) {
    folder.write("scene.wrl", balls() + kLitWall);
    ASSERT_NO_FATAL_FAILURE(launch("gnomon scene.wrl --size 720x400 --samples 1"));
    ASSERT_TRUE(shows(kGreen, {360, 200}));
    ASSERT_TRUE(rests());
    const int bare = patch(kYellow).area;
    for (const char* key : {"F2", "F3", "F4", "F5", "F6", "question"}) {
        desktop.xdotool(std::string("key ") + key);
        EXPECT_TRUE(eventually([&] { return patch(kYellow).area < bare - 20'000; })) << key;
        desktop.xdotool("key Escape");
        EXPECT_TRUE(eventually([&] { return patch(kYellow).area == bare; })) << key;
    }
    desktop.xdotool("key F3 mousemove 28 121 click 1");
    EXPECT_TRUE(eventually([&] { return patch(kYellow).area == 0; })) << "the lamp's switch";
    desktop.xdotool("click 1");
    EXPECT_TRUE(eventually([&] { return patch(kYellow).area > 0; }));

    // Keys that are shortcuts elsewhere only type in a field.
    desktop.xdotool("key F4 mousemove 220 272 click 1 key --delay 0 1 2 2 BackSpace 3 Return");
    EXPECT_THAT(lineFrom("ctrl+c"), HasSubstr("--size 720x400 --shadow-distance 123 --samples 1"));
}

TEST_F(Viewing, ALampFollowsItsDraggedDot) {
    // It lights a disc of the wall fully, which is seen straight behind it.
    folder.write("scene.wrl", R"(#VRML V2.0 utf8
        NavigationInfo { headlight FALSE }
        Viewpoint { position 0 0 10 }
        SpotLight { location 0 0 0.9  direction 0 0 -1  beamWidth 0.2  cutOffAngle 0.5  ambientIntensity 1 }
        Shape { geometry Box { size 40 40 0.1 }
            appearance Appearance { material Material { diffuseColor 1 1 0  ambientIntensity 1 } } })");
    ASSERT_NO_FATAL_FAILURE(launch("gnomon scene.wrl --size 900x400 --samples 1"));
    ASSERT_TRUE(shows(kYellow, {450, 200}));
    desktop.xdotool("key F3 mousemove 449 200 mousemove 450 200 mousedown 1 mousemove 560 200 mouseup 1 key Tab");
    EXPECT_TRUE(shows(kYellow, {450 + 110 * 9.1 / 9.95, 200}));
}

TEST_F(Viewing, TheInterfaceGrowsWithTheDisplaysScale) {
    folder.write("scene.wrl", balls() + kLitWall);
    const auto toolbarHeight = [&](int scale) {
        desktop.setDotsPerInch(96 * scale);
        launch("gnomon scene.wrl --samples 1 --size " + std::to_string(640 * scale) + "x480");
        EXPECT_TRUE(shows(kGreen, {320 * scale, 240}));
        const Image image = desktop.pixels();
        int covered = 0;
        for (int y = 0; y < image.height; ++y) covered += int(image.at(100, y) != kYellow);
        desktop.xdotool("key ctrl+q");
        EXPECT_EQ(program->wait(), 0);
        return covered;
    };
    const int plain = toolbarHeight(1);
    EXPECT_GT(plain, 20);
    EXPECT_NEAR(toolbarHeight(2), 2 * plain, 2);
}

TEST_F(Viewing, AFirstFileThatFailsEndsTheProgram) {
    Process missing(desktop.variables() + "gnomon view missing.glb", folder.path());
    EXPECT_EQ(missing.wait(), 1);
    EXPECT_THAT(missing.err(), HasSubstr("missing.glb"));
    Process wrong(desktop.variables() + "gnomon view scene.wrl --camera 7", folder.path());
    EXPECT_EQ(wrong.wait(), 2);
}

TEST_F(Viewing, AProgramDrawsInItsOwnWindow) {
    ASSERT_NO_FATAL_FAILURE(launch("own_window scene.wrl"));
    EXPECT_TRUE(shows(kRed, {320 - 120, 180}));
}

} // namespace
} // namespace gnomon::test
