#include "support/files.hpp"
#include "support/temp_folder.hpp"

#include <csignal>
#include <gmock/gmock.h>
#include <gnomon/compare.hpp>
#include <gnomon/image_io.hpp>
#include <gnomon/output.hpp>
#include <random>
#include <sys/resource.h>
#include <sys/stat.h>
#include <thread>

namespace gnomon {
namespace {

namespace fs = std::filesystem;
using test::contentOf;
using test::filesIn;
using test::TempFolder;

/// Grey levels from `low` to `high`.
Image noise(int width, int height, unsigned seed, int low = 0, int high = 255) {
    std::mt19937 random(seed);
    Image image(width, height);
    for (glm::u8vec4& pixel : image.pixels) pixel = {glm::ivec3(low + int(random() % unsigned(high - low + 1))), 255};
    return image;
}

Image darkened(Image image, glm::ivec2 corner, int side, int steps) {
    for (int y = corner.y; y < corner.y + side; ++y) {
        for (int x = corner.x; x < corner.x + side; ++x) image.at(x, y) -= glm::u8vec4(steps, steps, steps, 0);
    }
    return image;
}

Image plainFloor() {
    return {96, 64, {180, 180, 180, 255}};
}

TEST(SaveFile, LeavesTheEarlierFileAndNoDraftWhenSpaceRunsOut) {
    const TempFolder folder;
    const fs::path path = folder.write("out", "earlier");
    rlimit before{};
    getrlimit(RLIMIT_FSIZE, &before);
    const rlimit tight{100, before.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    // The short one fits stdio's buffer, so it fails only when the file is closed.
    for (const std::size_t size : {200U, 200'000U}) EXPECT_THROW(saveFile(path, std::string(size, 'x')), FileError);
    setrlimit(RLIMIT_FSIZE, &before);
    std::signal(SIGXFSZ, handler);
    EXPECT_EQ(contentOf(path), "earlier");
    EXPECT_THAT(filesIn(folder.path()), testing::ElementsAre("out"));
}

TEST(SaveFile, WritesThroughALinkAndKeepsPermissions) {
    const TempFolder folder;
    const fs::path target = folder.write("store/secret", "earlier");
    fs::permissions(target, fs::perms::owner_read | fs::perms::owner_write);
    fs::create_symlink("store/secret", folder / "link");
    saveFile(folder / "link", "later");
    EXPECT_TRUE(fs::is_symlink(folder / "link"));
    EXPECT_EQ(contentOf(target), "later");
    EXPECT_EQ(fs::status(target).permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST(SaveFile, WritesIntoAPipeWithoutReplacingIt) {
    const TempFolder folder;
    ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
    std::thread writer([&] { saveFile(folder / "pipe", "through"); });
    EXPECT_EQ(contentOf(folder / "pipe"), "through");
    writer.join();
    EXPECT_TRUE(fs::is_fifo(folder / "pipe"));
}

TEST(CheckWritable, RefusesWhatCannotBecomeAFile) {
    const TempFolder folder;
    folder.write("file", "");
    fs::create_symlink("loop", folder / "loop");
    for (const std::string& name :
         std::vector<std::string>{"missing/out", "file/out", ".", "loop", std::string(300, 'n')}) {
        EXPECT_THROW(checkWritable(folder / name), FileError) << name;
    }
    EXPECT_NO_THROW(checkWritable(folder / "new"));
    EXPECT_FALSE(fs::exists(folder / "new"));
}

TEST(Png, KeepsEveryPixel) {
    const TempFolder folder;
    Image clear = noise(37, 11, 1);
    clear.at(36, 10) = {1, 2, 3, 4};
    for (const Image& image : {noise(1, 1, 2), noise(131, 67, 3), clear}) {
        savePng(folder / "a.png", image);
        EXPECT_EQ(loadImage(folder / "a.png"), image);
    }
    EXPECT_THROW(savePng(folder / "a.png", Image()), UsageError);
}

TEST(Png, KeepsTextAsText) {
    const TempFolder folder;
    savePng(folder / "a.png", plainFloor(), {{"plain", "4"}, {"accents", "Städte"}, {"odd", std::string("a\0b\n", 4)}});
    EXPECT_EQ(loadMetadata(folder / "a.png"),
              (Metadata{{"plain", "4"}, {"accents", "Städte"}, {"odd", "a\\x00b\\x0a"}}));
    EXPECT_THROW(savePng(folder / "a.png", plainFloor(), {{"", "no key"}}), UsageError);
}

TEST(Png, ACutFileIsAnError) {
    const TempFolder folder;
    savePng(folder / "a.png", noise(64, 64, 4));
    const std::string whole = contentOf(folder / "a.png");
    EXPECT_THROW(loadImage(folder.write("cut.png", whole.substr(0, whole.size() / 2))), FileError);
}

TEST(Jpeg, LaysTransparencyOverWhite) {
    const TempFolder folder;
    saveJpeg(folder / "a.jpg", Image(16, 8, {200, 0, 100, 128}));
    const glm::ivec4 pixel = loadImage(folder / "a.jpg").at(5, 5);
    EXPECT_NEAR(pixel.r, 227, 2);
    EXPECT_NEAR(pixel.g, 127, 2);
    EXPECT_NEAR(pixel.b, 177, 2);
    EXPECT_TRUE(loadMetadata(folder / "a.jpg").empty());
}

TEST(Exr, KeepsFloatsInTheirChannels) {
    const TempFolder folder;
    HdrImage color(3, 20);
    color.at(2, 17) = {1000.5f, 2.0f, 0.125f, 0.5f};
    saveExr(folder / "color.exr", color);
    EXPECT_EQ(test::readExr(folder / "color.exr").at(2, 17), glm::vec4(500.25f, 1.0f, 0.0625f, 0.5f));
    saveExr(folder / "vectors.exr", Raster<glm::vec3>(2, 2, {-1.0f, 0.25f, 0.5f}));
    EXPECT_EQ(test::readExr(folder / "vectors.exr").at(1, 1), glm::vec4(-1.0f, 0.25f, 0.5f, 1.0f));
    saveExr(folder / "depth.exr", Raster<float>(2, 2, 12345.678f));
    EXPECT_EQ(test::readExr(folder / "depth.exr").at(1, 0).r, 12345.678f);
}

TEST(Compare, ToleratesStrayPixelsAndAnEdgeOnePixelOut) {
    const Image reference = darkened(plainFloor(), {20, 20}, 24, 100);
    EXPECT_TRUE(compareImages(darkened(plainFloor(), {21, 20}, 24, 100), reference).passed);
    EXPECT_TRUE(compareImages(darkened(reference, {70, 30}, 1, 180), reference).passed);
}

TEST(Compare, FailsAMissingOrShiftedShadowAndSaysWhere) {
    const Image reference = darkened(plainFloor(), {20, 20}, 24, 60);
    EXPECT_FALSE(compareImages(darkened(plainFloor(), {23, 20}, 24, 60), reference).passed);
    const Comparison missing = compareImages(plainFloor(), reference);
    EXPECT_FALSE(missing.passed);
    EXPECT_EQ(missing.differingPixels, 24 * 24);
    EXPECT_EQ(missing.largest, 60);
    EXPECT_NEAR(missing.mean, 60.0 * 24 * 24 / (96 * 64), 1e-6);
    EXPECT_EQ(reference.at(missing.worstAt.x, missing.worstAt.y).r, 120);
    EXPECT_EQ(missing.heatMap.at(30, 30).r, 255);
    EXPECT_LT(missing.heatMap.at(80, 30).r, 128);
}

TEST(Compare, FailsASmallObjectInALargePicture) {
    const Image floor(640, 360, {180, 180, 180, 255});
    EXPECT_FALSE(compareImages(darkened(floor, {300, 100}, 3, 80), darkened(floor, {306, 100}, 3, 80)).passed);
}

TEST(Compare, FindsAFaintShadowOnABusyTexture) {
    const Image texture = noise(96, 64, 5, 60, 220);
    EXPECT_FALSE(compareImages(darkened(texture, {20, 20}, 32, 15), texture).passed);
}

TEST(Compare, ExactAllowsNothing) {
    EXPECT_TRUE(compareImages(plainFloor(), plainFloor(), kExact).passed);
    EXPECT_FALSE(compareImages(darkened(plainFloor(), {0, 0}, 1, 1), plainFloor(), kExact).passed);
    EXPECT_THROW(compareImages(plainFloor(), Image(2, 2)), UsageError);
}

TEST(Compare, SeesAlphaButNotTheColourOfClearPixels) {
    EXPECT_TRUE(compareImages(Image(8, 8, {255, 0, 0, 0}), Image(8, 8, {0, 0, 255, 0})).passed);
    EXPECT_FALSE(compareImages(Image(8, 8, {0, 0, 0, 0}), Image(8, 8, {0, 0, 0, 255})).passed);
}

} // namespace
} // namespace gnomon
