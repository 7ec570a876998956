#include "app/program.hpp"

namespace gnomon::test {
namespace {

using Faults = Program;

constexpr const char* kNoDriver = "__EGL_VENDOR_LIBRARY_FILENAMES=none.json ";

Json withTexture(const std::string& uri) {
    Json scene = boxOnFloor();
    scene["images"] = {{{"uri", uri}}};
    scene["textures"] = {{{"source", 0}}};
    scene["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = {{"index", 0}};
    return scene;
}

TEST_F(Faults, AFailedLoadLeavesTheEarlierPicture) {
    folder.write("out.png", "earlier");
    EXPECT_TRUE(endsWith(tryRender("missing.glb -o out.png"), 1, "missing.glb"));
    EXPECT_TRUE(endsWith(tryRender("scene.gltf --max-nodes 2 -o out.png"), 1, "--max-nodes"));
    EXPECT_TRUE(endsWith(tryRender("scene.gltf --size 100000x100000 -o out.png"), 1, "--max-output-pixels"));
    EXPECT_EQ(bytes("out.png"), "earlier");
}

TEST_F(Faults, AFullDiskLeavesTheEarlierPicture) {
    folder.write("out.png", "earlier");
    const Outcome outcome = shell(std::string("ulimit -f 1; MESA_SHADER_CACHE_DISABLE=true ") + kRender +
                                  "scene.gltf --shadows off --size 256x256 -o out.png");
    EXPECT_TRUE(endsWith(outcome, 1, "cannot write out.png"));
    EXPECT_EQ(bytes("out.png"), "earlier");
    EXPECT_THAT(files(), ElementsAre("out.png", "scene.gltf"));
}

TEST_F(Faults, CtrlCLeavesOnlyWholePictures) {
    // Job control, because a shell otherwise has its background jobs ignore SIGINT.
    const Outcome outcome = shell(std::string("set -m; env --default-signal=INT ") + kRender +
                                  "scene.gltf --frames 100000 -o 'out/{frame}.png' &\n"
                                  "until [ -e out/3.png ] || ! kill -0 $!; do sleep 0.01; done; kill -INT $!; wait $!");
    EXPECT_TRUE(endsWith(outcome, 130));
    for (const std::string& name : files("out")) {
        EXPECT_THAT(name, testing::EndsWith(".png"));
        EXPECT_EQ(image("out/" + name).height, 64);
    }
}

TEST_F(Faults, AnOutputThatCannotBeWrittenFailsBeforeTheDriverStarts) {
    EXPECT_TRUE(endsWith(shell(kNoDriver + std::string("gnomon render scene.gltf -o nowhere/out.png")), 1, "nowhere"));
    EXPECT_TRUE(endsWith(shell(kNoDriver + std::string("gnomon bench scene.gltf -o nowhere/out.png")), 1, "nowhere"));
}

TEST_F(Faults, AnInputIsNeverWrittenOver) {
    savePng(folder / "wood.png", Image(2, 2, {200, 100, 0, 255}));
    const std::string texture = bytes("wood.png");
    write("table.gltf", withTexture("wood.png"));
    write("wood.gltf", boxOnFloor());
    std::filesystem::create_symlink("scene.gltf", folder / "link.png");
    EXPECT_TRUE(endsWith(tryRender("scene.gltf -o link.png"), 2, "also an input"));
    EXPECT_TRUE(endsWith(tryRender("table.gltf -o ./wood.png"), 2, "also an input"));
    EXPECT_TRUE(endsWith(shell("gnomon bench table.gltf -o wood.png"), 2, "also an input"));
    EXPECT_TRUE(endsWith(shell("gnomon compare wood.png wood.png --diff wood.png"), 2, "also an input"));
    // The texture belongs to a scene that comes later.
    EXPECT_TRUE(endsWith(tryRender("wood.gltf scene.gltf table.gltf -o '{name}.png'"), 1, "also an input"));
    EXPECT_EQ(bytes("wood.png"), texture);
    EXPECT_EQ(json("scene.gltf"), boxOnFloor());
}

TEST_F(Faults, StrictTurnsWarningsIntoFailure) {
    write("bare.gltf", withTexture("lost.png"));
    for (const std::string call : {"bare.gltf", "scene.gltf --hide Box --hide Floor"}) {
        EXPECT_TRUE(endsWith(tryRender(call + " --strict -o strict.png"), 1, "--strict")) << call;
        EXPECT_TRUE(endsWith(tryRender(call + " -o lenient.png"), 0, "warning: ")) << call;
    }
    EXPECT_THAT(files(), ElementsAre("bare.gltf", "lenient.png", "scene.gltf"));
}

TEST_F(Faults, AMissingDriverOrDeviceIsNamed) {
    EXPECT_TRUE(endsWith(shell(kNoDriver + std::string(kRender) + "scene.gltf -o out.png"), 1, "apt install"));
    EXPECT_TRUE(endsWith(tryRender("scene.gltf --device 99 -o out.png"), 1, "no device 99"));
    EXPECT_TRUE(endsWith(shell("MESA_GL_VERSION_OVERRIDE=3.2 gnomon info --device cpu"), 1, "OpenGL 3.3"));
    EXPECT_THAT(shell(kNoDriver + std::string("gnomon info scene.gltf")).out, HasSubstr("triangles: 24"));
}

TEST_F(Faults, NamesFromAFileStayText) {
    const std::string odd = "../\"up\"\n\x1b[2J{frame}";
    Json scene = boxOnFloor();
    scene["nodes"][kBoxNode]["name"] = odd;
    scene["nodes"][kTopCameraNode]["name"] = odd;
    scene["nodes"][kFrontCameraNode]["name"] = "..";
    write("in/odd.gltf", scene);
    render("in/odd.gltf --camera all --ids 'out/{camera}/ids.png'");
    const std::vector<std::string> written = files("out");
    ASSERT_EQ(written.size(), 4U);
    EXPECT_THAT(written, testing::Each(testing::MatchesRegex("[A-Za-z0-9_]+/ids\\.(png|json)")));
    EXPECT_EQ(json("out/" + written[0]).at(1).at("name"), odd);

    EXPECT_EQ(Json::parse(shell("gnomon info in/odd.gltf --json").out)["scene"]["cameras"][0]["name"], odd);
    const std::string shown = shell("gnomon info in/odd.gltf").out + tryRender("in/odd.gltf --camera 7 -o a.png").err;
    EXPECT_THAT(shown, testing::AllOf(HasSubstr("\\x1b[2J"), testing::Not(HasSubstr("\x1b"))));
}

TEST_F(Faults, CamerasOfOneNameGetAFileEach) {
    Json scene = boxOnFloor();
    scene["nodes"][kFrontCameraNode]["name"] = "TOP";
    write("twins.gltf", scene);
    render("twins.gltf --camera all -o 'out/{camera}.png'");
    EXPECT_THAT(files("out"), ElementsAre("0.png", "1.png"));
}

} // namespace
} // namespace gnomon::test
