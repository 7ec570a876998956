#include "imageio/filled.hpp"

#include <gnomon/image_io.hpp>
#include <gnomon/output.hpp>
#include <memory>
#include <turbojpeg.h>

namespace gnomon {
namespace {

Image overWhite(Image image) {
    for (glm::u8vec4& pixel : image.pixels) {
        const int alpha = pixel.a;
        if (alpha != 255) pixel = (glm::ivec4(pixel) * alpha + 255 * (255 - alpha) + 127) / 255;
    }
    return image;
}

} // namespace

void saveJpeg(const std::filesystem::path& path, const Image& image, int quality) {
    requireFilled(image);
    if (quality < 1 || quality > 100) throw UsageError("JPEG quality must be from 1 to 100");
    const std::unique_ptr<void, int (*)(tjhandle)> encoder(tjInitCompress(), tjDestroy);
    const Image flat = overWhite(image);
    unsigned char* bytes = nullptr;
    unsigned long size = 0;
    const int status = tjCompress2(encoder.get(), &flat.pixels.front().r, flat.width, 0, flat.height, TJPF_RGBX, &bytes,
                                   &size, TJSAMP_444, quality, TJFLAG_ACCURATEDCT);
    const std::unique_ptr<unsigned char, void (*)(unsigned char*)> owner(bytes, tjFree);
    if (status != 0) throw FileError("cannot write " + path.string() + ": " + tjGetErrorStr2(encoder.get()));
    saveFile(path, {reinterpret_cast<const char*>(bytes), size});
}

} // namespace gnomon
