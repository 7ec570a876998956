#include "assets/files.hpp"
#include "assets/image_decode.hpp"

#include <gnomon/error.hpp>
#include <gnomon/image_io.hpp>
#include <memory>
#include <spng.h>

namespace gnomon {

Image loadImage(const std::filesystem::path& path) {
    LoadContext context(path, {});
    const DecodedImage decoded = decodeImage(readFile(path, context), context);
    if (!decoded.problem.empty()) throw FileError(path.string() + ": " + decoded.problem);
    return *decoded.image;
}

Metadata loadMetadata(const std::filesystem::path& path) {
    LoadContext context(path, {});
    const std::string file = readFile(path, context);
    const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> png(spng_ctx_new(0), spng_ctx_free);
    spng_set_png_buffer(png.get(), file.data(), file.size());
    std::uint32_t count = 0;
    if (spng_get_text(png.get(), nullptr, &count) != 0) return {};
    std::vector<spng_text> entries(count);
    spng_get_text(png.get(), entries.data(), &count);
    Metadata metadata;
    for (const spng_text& entry : entries) metadata[std::data(entry.keyword)] = entry.text;
    return metadata;
}

} // namespace gnomon
