#include "app/program.hpp"

#include <glm/geometric.hpp>

namespace gnomon::test {
namespace {

using Batches = Program;

/// Pixels of an id pass at which something shows.
struct Coverage {
    int inside = 0;
    int onBorder = 0;
};

Coverage coverageOf(const Image& ids) {
    Coverage coverage;
    for (int y = 0; y < ids.height; ++y) {
        for (int x = 0; x < ids.width; ++x) {
            const bool border = x == 0 || y == 0 || x == ids.width - 1 || y == ids.height - 1;
            if (ids.at(x, y).r != 0) ++(border ? coverage.onBorder : coverage.inside);
        }
    }
    return coverage;
}

glm::dvec3 eyeOf(const Json& camera) {
    const Json& rows = camera["world_from_camera"];
    return {double(rows[0][3]), double(rows[1][3]), double(rows[2][3])};
}

TEST_F(Batches, AFrameOfASequenceIsTheStillAtItsTime) {
    render("scene.gltf --fps 4 -o 'all/{frame:02}.png'");
    EXPECT_THAT(files("all"), ElementsAre("00.png", "01.png", "02.png", "03.png"));
    ASSERT_TRUE(endsWith(shell(std::string("LP_NUM_THREADS=1 ") + kRender + "scene.gltf --time 0.75 -o still.png"), 0));
    EXPECT_EQ(bytes("all/03.png"), bytes("still.png"));
    EXPECT_NE(image("all/02.png"), image("still.png"));
}

TEST_F(Batches, ABadFileIsReportedAndTheRestGoOn) {
    folder.write("broken.gltf", "{\"asset\":");
    write("zéro 100%.gltf", boxOnFloor());
    const Outcome outcome = tryRender("missing.glb scene.gltf broken.gltf zéro* -o 'out/{name}.png'");
    EXPECT_TRUE(endsWith(outcome, 1, "missing.glb"));
    EXPECT_THAT(outcome.err, HasSubstr("broken.gltf"));
    EXPECT_THAT(files("out"), ElementsAre("scene.png", "zéro 100%.png"));
    EXPECT_EQ(bytes("out/scene.png"), bytes("out/zéro 100%.png"));
}

TEST_F(Batches, FilesOfOneNameAreNotWrittenOverEachOther) {
    write("a/scene.gltf", boxOnFloor());
    write("b/scene.gltf", boxOnFloor());
    EXPECT_TRUE(endsWith(tryRender("*/scene.gltf -o 'out/{name}.png'"), 2, "{folder}"));
    render("*/scene.gltf -o 'out/{folder}-{index}.png'");
    EXPECT_THAT(files("out"), ElementsAre("a-0.png", "b-1.png"));
}

TEST_F(Batches, ShardsUnderGnuParallelEqualOneRun) {
    Json other = boxOnFloor();
    other["nodes"][kBoxNode]["scale"] = {2, 1, 1};
    write("other.gltf", other);
    const std::string job = std::string(kRender) + "scene.gltf other.gltf --camera all --fps 3 ";
    ASSERT_TRUE(endsWith(shell(job + "-o 'whole/{name}-{camera}-{frame}.png'"), 0));
    ASSERT_TRUE(endsWith(shell("PARALLEL_HOME=$PWD/.parallel parallel --will-cite --halt now,fail=1 " + job +
                               "--shard {}/3 -o 'shard{}/{name}-{camera}-{frame}.png' ::: 1 2 3"),
                         0));
    EXPECT_EQ(files("whole").size(), 12U);
    std::vector<std::string> together;
    for (const std::string shard : {"shard1/", "shard2/", "shard3/"}) {
        EXPECT_EQ(files(shard).size(), 4U);
        for (const std::string& name : files(shard)) {
            EXPECT_EQ(bytes(shard + name), bytes("whole/" + name)) << name;
            together.push_back(name);
        }
    }
    EXPECT_THAT(together, testing::UnorderedElementsAreArray(files("whole")));
}

TEST_F(Batches, SkipExistingResumesWithoutLoadingWhatIsDone) {
    folder.write("broken.gltf", "no scene");
    for (const char* done : {"out/broken-0.png", "out/broken-1.png", "out/scene-0.png"}) folder.write(done, "done");
    render("broken.gltf scene.gltf --frames 2 --skip-existing -o 'out/{name}-{frame}.png'");
    EXPECT_EQ(bytes("out/scene-0.png"), "done");
    EXPECT_EQ(image("out/scene-1.png").width, 64);
}

TEST_F(Batches, RawFramesComeInOrder) {
    const std::string raw = tryRender("scene.gltf --frames 1:3 --fps 4 -o -").out;
    render("scene.gltf --frames 1:3 --fps 4 -o '{frame}.png'");
    std::string expected;
    for (const char* name : {"1.png", "2.png", "3.png"}) {
        expected.append(reinterpret_cast<const char*>(image(name).pixels.data()), 64 * 64 * 4);
    }
    EXPECT_TRUE(raw == expected);
}

TEST_F(Batches, ATurntableCirclesSteadilyAndKeepsTheSceneInView) {
    render("scene.gltf --turntable 8 --ids 'ids{frame}.png' --camera-json 'camera{frame}.json'");
    const glm::dvec3 first = eyeOf(json("camera0.json"));
    EXPECT_LT(glm::distance(eyeOf(json("camera2.json")), glm::dvec3(first.z, first.y, -first.x)), 1e-9);
    for (int frame = 0; frame < 8; ++frame) {
        const Coverage coverage = coverageOf(image("ids" + std::to_string(frame) + ".png"));
        EXPECT_EQ(coverage.onBorder, 0) << frame;
        EXPECT_GT(coverage.inside, 64 * 64 / 10) << frame;
    }
}

TEST_F(Batches, AFittedCameraHoldsTheWholeAnimationWhateverTheRange) {
    for (const std::string lens : {"--camera fit", "--ortho"}) {
        const std::string job = "scene.gltf --hide Floor --fps 10 " + lens;
        render(job + " --frames 0:0 --camera-json first.json");
        render(job + " --frames 9:9 --camera-json last.json --ids ids.png");
        EXPECT_EQ(eyeOf(json("first.json")), eyeOf(json("last.json")));
        EXPECT_EQ(coverageOf(image("ids.png")).onBorder, 0);
        EXPECT_GT(coverageOf(image("ids.png")).inside, 64 * 64 / 10);
    }
}

TEST_F(Batches, ATerminalGetsAProgressBar) {
    const Outcome outcome =
        shell(std::string("script -qec \"") + kRender + "scene.gltf --frames 2 -o '{frame}.png'\" typescript");
    EXPECT_TRUE(endsWith(outcome, 0));
    EXPECT_THAT(outcome.out, HasSubstr(" 50%"));
}

} // namespace
} // namespace gnomon::test
