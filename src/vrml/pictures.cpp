#include "vrml/pictures.hpp"

#include "assets/files.hpp"
#include "assets/image_decode.hpp"
#include "assets/uri.hpp"
#include "vrml/library.hpp"

#include <gnomon/error.hpp>
#include <spdlog/fmt/fmt.h>
#include <utility>

namespace gnomon::vrml {
namespace {

Picture pictureOf(std::shared_ptr<const Image> image, bool hasColor, bool hasAlpha) {
    Picture picture{std::move(image), hasColor, hasAlpha};
    if (!hasAlpha) return picture;
    for (const glm::u8vec4& pixel : picture.image->pixels) {
        if (pixel.a == 255) continue;
        picture.alphaMode = pixel.a == 0 ? AlphaMode::mask : AlphaMode::blend;
        if (pixel.a != 0) break;
    }
    return picture;
}

glm::u8vec4 unpackPixel(std::uint32_t packed, int components) {
    const bool hasAlpha = components % 2 == 0;
    const std::uint32_t color = hasAlpha ? packed >> 8U : packed;
    const glm::uvec3 rgb = components > 2 ? glm::uvec3(color >> 16U, color >> 8U, color) : glm::uvec3(color);
    return glm::uvec4(rgb, hasAlpha ? packed : 255U) & 255U;
}

} // namespace

const Picture* Pictures::ofTexture(const Node& texture) {
    if (texture.kind() == Kind::imageTexture) return fromUrls(texture.value("url"));
    return texture.kind() == Kind::pixelTexture ? fromPixels(texture.value("image")) : nullptr;
}

const Picture* Pictures::fromUrls(const Value& urls) {
    const auto [entry, isNew] = byValue_.try_emplace(&urls);
    const Picture*& picture = entry->second;
    if (!isNew) return picture;
    tryUrls(urls, document_, "the image is left out",
            [&](std::string_view url, const std::filesystem::path& referrer) { picture = &open(url, referrer); });
    for (const std::string& damage : std::exchange(damage_, {})) document_.warn(urls.place, damage);
    return picture;
}

const Picture& Pictures::open(std::string_view url, const std::filesystem::path& referrer) {
    if (isDataUri(url)) return decode(dataUriContent(url), "a data: URL");
    const std::filesystem::path path = resolveUri(url, referrer, document_.context());
    const auto [entry, isNew] = byPath_.try_emplace(identityOf(path));
    if (isNew) entry->second = &decode(readFile(path, document_.context()), path.string());
    if (entry->second == nullptr) throw FileError(path.string() + " gave no image");
    return *entry->second;
}

const Picture& Pictures::decode(std::string_view bytes, std::string_view name) {
    DecodedImage decoded = decodeImage(bytes, document_.context());
    const std::string problem = fmt::format("{}: {}", name, decoded.problem);
    if (!decoded.image) throw FileError(problem);
    if (!decoded.problem.empty()) damage_.push_back(problem);
    return pictures_.emplace_back(pictureOf(std::move(decoded.image), decoded.hasColor, decoded.hasAlpha));
}

const Picture* Pictures::fromPixels(const Value& image) {
    const auto [entry, isNew] = byValue_.try_emplace(&image);
    const auto& numbers = std::get<std::vector<std::int32_t>>(image.data);
    constexpr std::size_t kHeader = 3;
    if (!isNew || numbers.size() == kHeader) return entry->second;

    document_.context().spend(Limit::imagePixels, numbers.size() - kHeader);
    const int components = numbers[2];
    auto pixels = std::make_shared<Image>(numbers[0], numbers[1]);
    std::size_t next = kHeader;
    for (int y = pixels->height - 1; y >= 0; --y) {
        for (int x = 0; x < pixels->width; ++x)
            pixels->at(x, y) = unpackPixel(std::uint32_t(numbers[next++]), components);
    }
    return entry->second = &pictures_.emplace_back(pictureOf(std::move(pixels), components > 2, components % 2 == 0));
}

} // namespace gnomon::vrml
