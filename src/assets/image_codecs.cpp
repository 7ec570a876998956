#include "assets/image_codecs.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <glm/ext/vector_uint2_sized.hpp>
#include <gnomon/error.hpp>
#include <spng.h>
#include <stb_image.h>
#include <turbojpeg.h>
#include <webp/decode.h>

namespace gnomon {
namespace {

constexpr int kRgbaChannels = 4;

const std::uint8_t* unsignedBytes(std::string_view file) {
    return reinterpret_cast<const std::uint8_t*>(file.data());
}

std::uint8_t* pixelBytes(Image& image) {
    return reinterpret_cast<std::uint8_t*>(image.pixels.data());
}

std::size_t byteCount(const Image& image) {
    return image.pixels.size() * kRgbaChannels;
}

[[noreturn]] void undecodable(const char* reason) {
    throw FileError(std::string("the image is damaged: ") + (reason != nullptr ? reason : "it does not decode"));
}

// ---- GIF, BMP and Radiance

int stbLength(std::string_view file) {
    return int(std::min<std::size_t>(file.size(), INT_MAX));
}

glm::ivec2 stbSize(std::string_view file) {
    glm::ivec2 size{};
    if (stbi_info_from_memory(unsignedBytes(file), stbLength(file), &size.x, &size.y, nullptr) == 0) {
        undecodable("its header is not valid");
    }
    return {size.x, size.y == INT_MIN ? 0 : std::abs(size.y)}; // A top-down BMP states a negative height.
}

/// Feeds a file to stb_image, which would take the end of it for zeros and say nothing.
struct StbFeed {
    std::string_view rest;
    std::string_view padding{}; ///< Repeated after the end.
    bool overran = false;

    static int read(void* user, char* out, int size) {
        StbFeed& feed = *static_cast<StbFeed*>(user);
        // It asks for a block to fill its buffer, but for a single pixel only when it needs all of it.
        if (feed.rest.size() < std::size_t(size) && (feed.rest.empty() || size <= kRgbaChannels)) {
            feed.overran = true;
            feed.rest = feed.padding;
        }
        const std::size_t given = feed.rest.copy(out, std::size_t(size));
        feed.rest.remove_prefix(given);
        return int(given);
    }
    static void skip(void* user, int size) {
        std::string_view& rest = static_cast<StbFeed*>(user)->rest;
        rest.remove_prefix(std::min(rest.size(), std::size_t(size)));
    }
    static int ended(void* user) { return int(static_cast<StbFeed*>(user)->rest.empty()); }
};

template <class Pixel, class Load> Raster<Pixel> loadWithStb(StbFeed feed, Load load) {
    constexpr stbi_io_callbacks kCallbacks{StbFeed::read, StbFeed::skip, StbFeed::ended};
    glm::ivec2 size{};
    const std::unique_ptr<void, void (*)(void*)> pixels(
        load(&kCallbacks, &feed, &size.x, &size.y, nullptr, kRgbaChannels), stbi_image_free);
    if (feed.overran) undecodable("it is cut short");
    if (!pixels) undecodable(stbi_failure_reason());
    Raster<Pixel> image(size.x, size.y);
    std::copy_n(static_cast<const Pixel*>(pixels.get()), image.pixels.size(), image.pixels.begin());
    return image;
}

DecodedImage decodeWithStb(std::string_view file, glm::ivec2 /*size*/) {
    auto image = std::make_shared<Image>(loadWithStb<glm::u8vec4>({file}, stbi_load_from_callbacks));
    // These formats have palettes, so only the pixels tell.
    const bool hasAlpha = std::ranges::any_of(image->pixels, [](glm::u8vec4 pixel) { return pixel.a != UINT8_MAX; });
    return {.image = std::move(image), .hasAlpha = hasAlpha};
}

// ---- PNG

class PngReader {
public:
    explicit PngReader(std::string_view file) : reader_(spng_ctx_new(SPNG_CTX_IGNORE_ADLER32), spng_ctx_free) {
        constexpr std::size_t kMostMetadataBytes = std::size_t(1) << 26U;
        if (!reader_) throw std::bad_alloc();
        require(spng_set_chunk_limits(reader_.get(), kMostMetadataBytes, kMostMetadataBytes));
        require(spng_set_png_buffer(reader_.get(), file.data(), file.size()));
        require(spng_get_ihdr(reader_.get(), &header_));
    }

    [[nodiscard]] glm::ivec2 size() const { return {header_.width, header_.height}; }

    DecodedImage decode() {
        auto image = std::make_shared<Image>(size().x, size().y);
        require(
            spng_decode_image(reader_.get(), pixelBytes(*image), byteCount(*image), SPNG_FMT_RGBA8, SPNG_DECODE_TRNS));
        constexpr unsigned kColorBit = 2;
        constexpr unsigned kAlphaBit = 4;
        spng_trns transparency{};
        return {.image = std::move(image),
                .hasColor = (header_.color_type & kColorBit) != 0,
                .hasAlpha = (header_.color_type & kAlphaBit) != 0 || spng_get_trns(reader_.get(), &transparency) == 0};
    }

private:
    static void require(int status) {
        if (status != 0) undecodable(spng_strerror(status));
    }

    std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> reader_;
    spng_ihdr header_{};
};

// ---- JPEG

class JpegReader {
public:
    explicit JpegReader(std::string_view file) : file_(file), reader_(tjInitDecompress(), tjDestroy) {
        if (!reader_) throw std::bad_alloc();
        int subsampling = 0;
        tjDecompressHeader3(reader_.get(), unsignedBytes(file), file.size(), &size_.x, &size_.y, &subsampling, &space_);
    }

    // TurboJPEG 2 reads neither inks nor uncommon subsampling as RGB, and leaves the size unset for some.
    [[nodiscard]] glm::ivec2 size() const { return size_.x > 0 ? size_ : stbSize(file_); }

    DecodedImage decode() {
        if (size_.x <= 0 || space_ == TJCS_CMYK || space_ == TJCS_YCCK) return decodeWithStb(file_, size_);
        auto image = std::make_shared<Image>(size_.x, size_.y);
        const bool clean = tjDecompress2(reader_.get(), unsignedBytes(file_), file_.size(), pixelBytes(*image), size_.x,
                                         0, size_.y, TJPF_RGBA, TJFLAG_LIMITSCANS) == 0;
        if (!clean && tjGetErrorCode(reader_.get()) == TJERR_FATAL) undecodable(tjGetErrorStr2(reader_.get()));
        return {.image = std::move(image),
                .hasColor = space_ != TJCS_GRAY,
                .problem = clean ? "" : std::string("the image may be damaged: ") + tjGetErrorStr2(reader_.get())};
    }

private:
    std::string_view file_;
    std::unique_ptr<void, int (*)(tjhandle)> reader_;
    glm::ivec2 size_{0};
    int space_ = TJCS_YCbCr;
};

// ---- WebP

WebPBitstreamFeatures webpFeatures(std::string_view file) {
    WebPBitstreamFeatures features{};
    if (WebPGetFeatures(unsignedBytes(file), file.size(), &features) != VP8_STATUS_OK) {
        undecodable("its header is not valid");
    }
    return features;
}

glm::ivec2 webpSize(std::string_view file) {
    const WebPBitstreamFeatures features = webpFeatures(file);
    return {features.width, features.height};
}

DecodedImage decodeWebp(std::string_view file, glm::ivec2 size) {
    auto image = std::make_shared<Image>(size.x, size.y);
    if (WebPDecodeRGBAInto(unsignedBytes(file), file.size(), pixelBytes(*image), byteCount(*image),
                           size.x * kRgbaChannels) == nullptr) {
        undecodable(nullptr);
    }
    return {.image = std::move(image), .hasAlpha = webpFeatures(file).has_alpha != 0};
}

template <class Reader> glm::ivec2 sizeWith(std::string_view file) {
    return Reader(file).size();
}

template <class Reader> DecodedImage decodeWith(std::string_view file, glm::ivec2 /*size*/) {
    return Reader(file).decode();
}

// Deflate shrinks by 1032 at most, and a pixel may be one bit. JPEG takes a bit for each block of 64 pixels, and
// GIF 12 bits for 4096. Lossless WebP has no such bound.
constexpr std::array kCodecs{
    ImageCodec{"\x89PNG", 8256, sizeWith<PngReader>, decodeWith<PngReader>},
    ImageCodec{"\xFF\xD8\xFF", 2048, sizeWith<JpegReader>, decodeWith<JpegReader>},
    ImageCodec{"RIFF", UINT32_MAX, webpSize, decodeWebp},
    ImageCodec{"GIF8", 4096, stbSize, decodeWithStb},
    ImageCodec{"BM", 8, stbSize, decodeWithStb},
};

} // namespace

const ImageCodec& codecOf(std::string_view file) {
    for (const ImageCodec& codec : kCodecs) {
        if (file.starts_with(codec.signature)) return codec;
    }
    throw FileError("it is not a PNG, JPEG, WebP, GIF or BMP image");
}

glm::ivec2 radianceSize(std::string_view file) {
    if (stbi_is_hdr_from_memory(unsignedBytes(file), stbLength(file)) == 0) {
        throw FileError("it is not a Radiance .hdr picture");
    }
    return stbSize(file);
}

HdrImage decodeRadiance(std::string_view file) {
    constexpr std::uint64_t kMostPixelsPerByte = 16; // Four runs of two bytes each make 127 pixels.
    const glm::u64vec2 size(radianceSize(file));
    if (size.x * size.y > file.size() * kMostPixelsPerByte) undecodable("it is cut short");
    // Zeros would be empty runs, which never finish a row.
    return loadWithStb<glm::vec4>({file, "\n"}, stbi_loadf_from_callbacks);
}

} // namespace gnomon
