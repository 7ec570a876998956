#include "assets/image_decode.hpp"
#include "support/encoded.hpp"
#include "support/temp_folder.hpp"

#include <gmock/gmock.h>
#include <gnomon/error.hpp>
#include <random>
#include <webp/encode.h>

namespace gnomon::test {
namespace {

using namespace std::string_literals;

DecodedImage decoded(const std::string& file, const Limits& limits = {}) {
    LoadContext context("scene", {.limits = limits});
    return decodeImage(file, context);
}

Image noise(int width, int height) {
    Image image(width, height);
    std::mt19937 random(1); // NOLINT(cert-msc32-c,cert-msc51-cpp): the same picture each run.
    for (glm::u8vec4& pixel : image.pixels) pixel = {random(), random(), random(), 255};
    return image;
}

std::string jpegOf(const Image& image) {
    std::string file;
    stbi_write_jpg_to_func(appendTo, &file, image.width, image.height, 4, image.pixels.data(), 100);
    return file;
}

std::string bmpOf(const Image& image) {
    std::string file;
    stbi_write_bmp_to_func(appendTo, &file, image.width, image.height, 4, image.pixels.data());
    return file;
}

std::string webpOf(const Image& image) {
    std::uint8_t* bytes = nullptr;
    const std::size_t size =
        WebPEncodeLosslessRGBA(&image.pixels[0].x, image.width, image.height, image.width * 4, &bytes);
    std::string file(bytes, bytes + size);
    WebPFree(bytes);
    return file;
}

/// A PNG file whose header is valid but states another size.
std::string claiming(std::string png, std::uint32_t side) {
    const auto put = [&](std::size_t at, std::uint32_t word) {
        for (std::size_t i = 0; i < 4; ++i) png[at + i] = char(word >> (24 - 8 * i));
    };
    put(16, side);
    put(20, side);
    put(29, std::uint32_t(crc32(0, reinterpret_cast<const Bytef*>(&png[12]), 17)));
    return png;
}

std::string hdrOf(int width, int height) {
    std::vector<float> numbers(std::size_t(width * height * 3), 0.5f);
    numbers[0] = 64.0f;
    std::string file;
    stbi_write_hdr_to_func(appendTo, &file, width, height, 3, numbers.data());
    return file;
}

TEST(DecodeImages, LosslessFormatsComeBackExactlyAndInOrder) {
    const std::vector<Image> images{noise(3, 2), noise(5, 7), noise(2, 9)};
    const std::vector<std::string> files{pngOf(images[0]), bmpOf(images[1]), webpOf(images[2]), "plain text"};
    LoadContext context("scene", {});
    const std::vector<DecodedImage> results =
        decodeImages(std::vector<std::string_view>(files.begin(), files.end()), context);
    for (std::size_t i = 0; i < images.size(); ++i) {
        ASSERT_NE(results[i].image, nullptr) << results[i].problem;
        EXPECT_EQ(*results[i].image, images[i]);
    }
    EXPECT_EQ(results[3].image, nullptr);
    EXPECT_THAT(results[3].problem, testing::HasSubstr("not a PNG"));
}

TEST(DecodeImages, JpegKeepsItsTopLeft) {
    Image image(16, 16, {0, 0, 200, 255});
    std::fill_n(image.pixels.begin(), 128, glm::u8vec4(200, 0, 0, 255));
    const DecodedImage result = decoded(jpegOf(image));
    EXPECT_NEAR(result.image->at(0, 0).r, 200, 3);
    EXPECT_NEAR(result.image->at(15, 15).b, 200, 3);
    EXPECT_EQ(result.problem, "");
    EXPECT_FALSE(result.hasAlpha);
}

TEST(DecodeImages, AGifsTransparentColourIsAlpha) {
    // One pixel, of colour 0 in a palette of red and black.
    const std::string head = "GIF89a\x01\0\x01\0\x80\0\0\xFF\0\0\0\0\0"s;
    const std::string pixel = ",\0\0\0\0\x01\0\x01\0\0\x02\x02\x44\x01\0;"s;
    EXPECT_EQ(decoded(head + pixel).image->at(0, 0), glm::u8vec4(255, 0, 0, 255));
    EXPECT_FALSE(decoded(head + pixel).hasAlpha);
    EXPECT_TRUE(decoded(head + "!\xF9\x04\x01\0\0\0\0"s + pixel).hasAlpha);
}

TEST(DecodeImages, TheFilesChannelsAreReported) {
    for (int channels = 1; channels <= 4; ++channels) {
        const glm::u8vec4 source(10, 20, 30, 40);
        std::string file;
        stbi_write_png_to_func(appendTo, &file, 1, 1, channels, &source, 0);
        const DecodedImage result = decoded(file);
        EXPECT_EQ(result.hasColor, channels >= 3);
        EXPECT_EQ(result.hasAlpha, channels % 2 == 0);
        EXPECT_EQ(result.image->at(0, 0).a, result.hasAlpha ? source[channels - 1] : 255);
    }
}

TEST(DecodeImages, AFileCutShortNeverPassesInSilence) {
    const Image image = noise(32, 32);
    for (const std::string& file : {pngOf(image), jpegOf(image), webpOf(image), bmpOf(image)}) {
        for (const std::size_t size : {std::size_t(10), std::size_t(60), file.size() / 2}) {
            EXPECT_NE(decoded(file.substr(0, size)).problem, "") << file.substr(0, 2) << size;
        }
    }
}

TEST(DecodeImages, AHugeClaimIsRefusedBeforeDecoding) {
    const std::string png = pngOf(noise(1, 1));
    EXPECT_THROW(decoded(claiming(png, 40'000)), LimitError);
    EXPECT_EQ(decoded(claiming(png, 30'000)).problem, "the image is cut short");
}

TEST(ReadHdr, FlatAndRunLengthPicturesKeepTheirRange) {
    const TempFolder folder;
    for (const int width : {4, 16}) {
        const HdrImage image = readHdr(folder.write("sky.hdr", hdrOf(width, 2)));
        ASSERT_EQ(image.width, width);
        EXPECT_EQ(image.at(0, 0), glm::vec4(64, 0.5f, 0.5f, 1));
        EXPECT_EQ(image.at(width - 1, 1), glm::vec4(0.5f, 0.5f, 0.5f, 1));
    }
}

TEST(ReadHdr, OtherAndUnfinishedFilesAreRefused) {
    const TempFolder folder;
    EXPECT_THROW(readHdr(folder.write("sky.hdr", pngOf(noise(1, 1)))), FileError);
    EXPECT_THROW(readHdr(folder.write("sky.hdr", hdrOf(4, 4)), {.imagePixels = 15}), LimitError);
    for (const std::string& file : {hdrOf(4, 2), hdrOf(16, 2)}) {
        for (std::size_t size = 0; size < file.size(); ++size) {
            EXPECT_THROW(readHdr(folder.write("sky.hdr", file.substr(0, size))), FileError) << size;
        }
    }
}

} // namespace
} // namespace gnomon::test
