#include "app/program.hpp"

#include <gnomon/framing.hpp>
#include <gnomon/gtest.hpp>
#include <gnomon/headless.hpp>
#include <gnomon/load.hpp>

namespace gnomon::test {
namespace {

class References : public Program {
protected:
    References() { render("scene.gltf --reference ref.png --update"); }

    /// Writes changed.gltf, with one value replaced.
    void change(const std::string& pointer, const Json& value) const {
        Json scene = boxOnFloor();
        scene[Json::json_pointer(pointer)] = value;
        write("changed.gltf", scene);
    }
};

TEST_F(References, TheSameSceneGivesTheSameBytes) {
    render("scene.gltf --reference ref.png --exact -o again.png");
    EXPECT_EQ(bytes("again.png"), bytes("ref.png"));
    EXPECT_THAT(shell("gnomon compare again.png ref.png").out, testing::StartsWith("PASS"));
    EXPECT_THAT(files(), ElementsAre("again.png", "ref.png", "scene.gltf"));
}

TEST_F(References, AFailureLeavesEvidenceAndNamesTheSetting) {
    const Outcome outcome = tryRender("scene.gltf --shadows off --reference ref.png");
    EXPECT_TRUE(endsWith(outcome, 1));
    EXPECT_THAT(outcome.out, HasSubstr("shadows differs: off, but on in the reference"));
    EXPECT_THAT(outcome.out, HasSubstr("pixels differ"));
    EXPECT_EQ(image("ref.diff.png").at(40, 32).r, 255);
    EXPECT_TRUE(endsWith(shell("gnomon compare ref.actual.png ref.png --diff heat.png"), 1));
    EXPECT_EQ(bytes("heat.png"), bytes("ref.diff.png"));
    EXPECT_TRUE(endsWith(shell("gnomon compare ref.actual.png ref.png --tolerance 255"), 0));
    EXPECT_TRUE(endsWith(shell("gnomon compare ref.actual.png ref.png --update"), 0));
    EXPECT_EQ(bytes("ref.png"), bytes("ref.actual.png"));
}

TEST_F(References, AutomaticExposureDoesNotHideADoubledLight) {
    change("/extensions/KHR_lights_punctual/lights/0/intensity", 6);
    EXPECT_TRUE(endsWith(tryRender("changed.gltf --reference ref.png"), 1));
    EXPECT_GT(image("ref.actual.png").at(24, 32).g, image("ref.png").at(24, 32).g + 20);
    render("changed.gltf -o metered.png");
    const Outcome outcome = shell("gnomon compare metered.png ref.png");
    EXPECT_TRUE(endsWith(outcome, 1));
    EXPECT_THAT(outcome.out, HasSubstr("2 times the light"));
}

TEST_F(References, AMovedObjectFails) {
    EXPECT_TRUE(endsWith(tryRender("scene.gltf --time 0.2 --reference ref.png"), 1));
}

TEST_F(References, AMissingReferenceOrAnotherSizeFailsAndSaysSo) {
    const Outcome missing = tryRender("scene.gltf --reference none.png");
    EXPECT_TRUE(endsWith(missing, 1));
    EXPECT_THAT(missing.out, HasSubstr("missing"));
    const Outcome resized = tryRender("scene.gltf --size 32x48 --reference ref.png");
    EXPECT_TRUE(endsWith(resized, 1));
    EXPECT_THAT(resized.out, HasSubstr("32x48, but 64x64"));
    EXPECT_TRUE(endsWith(tryRender("scene.gltf --reference ref.png -o ref.png"), 2));
}

TEST_F(References, TheLibraryAndItsMatcherAgreeWithTheProgram) {
    const HeadlessContext context;
    const Settings settings{.samples = 1, .shadowTileSize = 256};
    Renderer renderer(context.loader(), settings);
    Scene scene;
    loadScene(scene, folder / "scene.gltf");
    const std::filesystem::path reference = folder / "ref.png";
    const ReferenceOptions exactly{.tolerance = kExact, .update = false};
    const auto picture = [&] {
        return renderForReference(renderer, scene, defaultView(scene, {64, 64}), {64, 64}, reference, exactly);
    };
    EXPECT_THAT(picture(), MatchesReference(reference, exactly));
    EXPECT_EQ(renderer.settings(), settings);

    Light sun = *scene.light(scene.find("Sun"));
    sun.intensity *= 2.0f;
    scene.setLight(scene.find("Sun"), sun);
    EXPECT_THAT(picture().image, testing::Not(MatchesReference(reference, {.update = false})));
}

} // namespace
} // namespace gnomon::test
