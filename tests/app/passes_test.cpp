#include "app/program.hpp"

#include <glm/geometric.hpp>
#include <glm/mat4x4.hpp>

namespace gnomon::test {
namespace {

using DataSet = Program;

glm::dmat4 matrixOf(const Json& rows) {
    glm::dmat4 matrix(1.0);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        for (std::size_t column = 0; column < rows.size(); ++column) matrix[int(column)][int(row)] = rows[row][column];
    }
    return matrix;
}

std::string nameAt(const Image& ids, const Json& table, int x, int y) {
    const glm::ivec4 pixel = ids.at(x, y);
    for (const Json& entry : table) {
        if (entry["id"] == pixel.r + 256 * pixel.g + 65536 * pixel.b) return entry["name"];
    }
    return "nothing";
}

TEST_F(DataSet, PassesAgreeWithTheGeometry) {
    render("scene.gltf --size 96x64 --depth depth.exr --normals normals.exr --ids ids.png --visibility sun.png");
    const HdrImage depth = readExr(folder / "depth.exr");
    EXPECT_NEAR(depth.at(48, 32).r, 7.0, 1e-3);
    EXPECT_NEAR(depth.at(20, 4).r, 8.0, 1e-3); // Along the axis, not along the ray.
    EXPECT_EQ(depth.at(2, 32).r, 0.0f);
    EXPECT_NEAR(readExr(folder / "normals.exr").at(20, 4).g, 1.0, 1e-3);
    EXPECT_EQ(nameAt(image("ids.png"), json("ids.json"), 48, 32), "Box");
    EXPECT_EQ(nameAt(image("ids.png"), json("ids.json"), 20, 4), "Floor");
    EXPECT_EQ(nameAt(image("ids.png"), json("ids.json"), 2, 32), "nothing");
    EXPECT_EQ(image("sun.png").at(56, 32).r, 0);
    EXPECT_EQ(image("sun.png").at(40, 32).r, 255);
}

TEST_F(DataSet, AnExrHoldsLinearLight) {
    const std::string plain = "scene.gltf --environment none --tonemap aces ";
    render(plain + "--exposure 1 -o one.exr");
    render(plain + "--exposure 8 -o eight.exr");
    const float one = readExr(folder / "one.exr").at(24, 32).g;
    EXPECT_NEAR(one, 0.6 * 3.0 * std::sqrt(0.5) / 3.14159, 0.02); // Albedo, lux and cosine, over pi.
    EXPECT_NEAR(readExr(folder / "eight.exr").at(24, 32).g / one, 8.0, 0.05);
}

TEST_F(DataSet, DepthAndMatricesLeadBackToTheFloor) {
    // An OpenCV camera at (1, 3, 4), pitched 45 degrees down, with an off-centre axis and oblong pixels.
    render("scene.gltf --hide Box --convention opencv --pose 1,3,4,0.9238795,0,0,0.3826834 --intrinsics 90,70,25,36 "
           "--near 0.5 --far 50 --depth depth.exr --camera-json camera.json");
    const Json camera = json("camera.json");
    EXPECT_NEAR(camera["opencv"]["K"][0][2], 25.0, 1e-9);
    EXPECT_NEAR(camera["opencv"]["K"][1][1], 70.0, 1e-9);
    const HdrImage depth = readExr(folder / "depth.exr");
    for (const glm::ivec2 pixel : {glm::ivec2(5, 20), glm::ivec2(50, 30), glm::ivec2(30, 60)}) {
        const double z = depth.at(pixel.x, pixel.y).r;
        const glm::dvec4 seen((pixel.x - 25) / 90.0 * z, (pixel.y - 36) / 70.0 * z, z, 1.0);
        const glm::dvec4 world = matrixOf(camera["opencv"]["world_from_camera"]) * seen;
        EXPECT_NEAR(world.y, 0.0, 2e-3);
        const glm::dvec4 clip = matrixOf(camera["clip_from_camera"]) * matrixOf(camera["camera_from_world"]) * world;
        EXPECT_NEAR(32.0 * (1.0 + clip.x / clip.w), pixel.x + 0.5, 1e-6);
        EXPECT_NEAR(32.0 * (1.0 - clip.y / clip.w), pixel.y + 0.5, 1e-6);
        EXPECT_NEAR(clip.z / clip.w, (50.5 - 2.0 * 50.0 * 0.5 / z) / 49.5, 1e-6);
    }
}

TEST_F(DataSet, APoseMayBeAMatrixOrAnEyeAndTarget) {
    render("scene.gltf --eye 5,0.5,0 --target 0,0.5,0 --camera-json eye.json");
    render("scene.gltf --pose '0 0 1 5  0 1 0 0.5  -1 0 0 0' --camera-json matrix.json");
    const glm::dmat4 difference =
        matrixOf(json("eye.json")["world_from_camera"]) - matrixOf(json("matrix.json")["world_from_camera"]);
    for (int column = 0; column < 4; ++column) EXPECT_LT(glm::length(difference[column]), 1e-9);
}

TEST_F(DataSet, NearAndFarClip) {
    render("scene.gltf --near 7.5 --depth near.exr");
    render("scene.gltf --far 7.5 --depth far.exr");
    EXPECT_GT(readExr(folder / "near.exr").at(32, 32).r, 7.5f);
    EXPECT_NEAR(readExr(folder / "far.exr").at(32, 32).r, 7.0, 1e-3);
    EXPECT_EQ(readExr(folder / "far.exr").at(10, 10).r, 0.0f);
}

} // namespace
} // namespace gnomon::test
