#pragma once
#include "assets/load_context.hpp"

#include <filesystem>
#include <gnomon/image.hpp>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gnomon {

/// The result of decoding one image file.
struct DecodedImage {
    std::shared_ptr<const Image> image{}; ///< Null if it could not be decoded.
    bool hasColor = true;                 ///< False if the file has only grey levels.
    bool hasAlpha = false;                ///< True if the file has an alpha channel or a transparent colour.
    std::string problem{};                ///< Why there is no image, or how the one given is damaged.
};

/// Decodes PNG, JPEG, WebP, GIF and BMP files, told apart by content, in parallel. All their sizes are spent
/// from `Limit::imagePixels` first. A file that does not decode is not an error: see `problem`.
std::vector<DecodedImage> decodeImages(std::span<const std::string_view> files, LoadContext& context);

/// `decodeImages` for one file.
DecodedImage decodeImage(std::string_view file, LoadContext& context);

/// Reads a Radiance .hdr picture. Throws `FileError`.
HdrImage readHdr(const std::filesystem::path& path, const Limits& limits = {});

} // namespace gnomon
