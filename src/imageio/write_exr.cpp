#include "imageio/filled.hpp"

#include <algorithm>
#include <cstdlib>
#include <gnomon/image_io.hpp>
#include <gnomon/output.hpp>
#include <memory>
#include <tinyexr.h>

namespace gnomon {
namespace {

/// `names` has a letter for each channel, in the alphabetical order that the format requires.
/// `read` gives a pixel's value in the channel of that index.
template <class Pixel, class Read>
void saveChannels(const std::filesystem::path& path, const Raster<Pixel>& raster, std::string_view names, Read read) {
    requireFilled(raster);
    std::vector<std::vector<float>> planes(names.size(), std::vector<float>(raster.pixels.size()));
    std::vector<unsigned char*> planeBytes(names.size());
    std::vector<EXRChannelInfo> channels(names.size());
    std::vector<int> types(names.size(), TINYEXR_PIXELTYPE_FLOAT);
    for (std::size_t i = 0; i < names.size(); ++i) {
        std::ranges::transform(raster.pixels, planes[i].begin(),
                               [&](const Pixel& pixel) { return read(pixel, int(i)); });
        planeBytes[i] = reinterpret_cast<unsigned char*>(planes[i].data());
        channels[i].name[0] = names[i];
    }

    EXRHeader header{};
    header.num_channels = static_cast<int>(names.size());
    header.channels = channels.data();
    header.pixel_types = header.requested_pixel_types = types.data();
    header.compression_type = TINYEXR_COMPRESSIONTYPE_ZIP;
    EXRImage image{};
    image.width = raster.width;
    image.height = raster.height;
    image.num_channels = header.num_channels;
    image.images = planeBytes.data();

    unsigned char* bytes = nullptr;
    const std::size_t size = SaveEXRImageToMemory(&image, &header, &bytes, nullptr);
    const std::unique_ptr<unsigned char, void (*)(void*)> owner(bytes, std::free);
    if (size == 0) throw FileError("cannot encode " + path.string());
    saveFile(path, {reinterpret_cast<const char*>(bytes), size});
}

} // namespace

void saveExr(const std::filesystem::path& path, const HdrImage& image) {
    saveChannels(path, image, "ABGR", [](const glm::vec4& pixel, int channel) {
        return pixel.a * (channel == 0 ? 1.0f : pixel[3 - channel]);
    });
}

void saveExr(const std::filesystem::path& path, const Raster<glm::vec3>& vectors) {
    saveChannels(path, vectors, "BGR", [](const glm::vec3& pixel, int channel) { return pixel[2 - channel]; });
}

void saveExr(const std::filesystem::path& path, const Raster<float>& values) {
    saveChannels(path, values, "Y", [](float value, int /*channel*/) { return value; });
}

} // namespace gnomon
