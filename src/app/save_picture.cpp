#include "app/save_picture.hpp"

#include "app/interrupt.hpp"

#include <algorithm>
#include <gnomon/error.hpp>
#include <gnomon/output.hpp>

namespace gnomon::app {
namespace {

namespace fs = std::filesystem;

/// All that three bytes, or a float, hold exactly.
constexpr std::uint32_t kMostIds = 1U << 24U;

template <class To, class From, class Convert> Raster<To> converted(const Raster<From>& raster, Convert convert) {
    Raster<To> result(raster.width, raster.height);
    std::ranges::transform(raster.pixels, result.pixels.begin(), convert);
    return result;
}

glm::u8vec4 shareAsBytes(const glm::vec3& share) {
    return {glm::round(glm::clamp(share, 0.0f, 1.0f) * 255.0f), 255};
}

bool isExr(const fs::path& path) {
    return endingOf(path) == ".exr";
}

void saveNormals(const fs::path& path, const Raster<glm::vec3>& normals) {
    const auto asColor = [](const glm::vec3& n) { return shareAsBytes(n == glm::vec3(0.0f) ? n : 0.5f + 0.5f * n); };
    isExr(path) ? saveExr(path, normals) : savePng(path, converted<glm::u8vec4>(normals, asColor));
}

void saveVisibility(const fs::path& path, const Raster<float>& visibility) {
    const auto asGrey = [](float share) { return shareAsBytes(glm::vec3(share)); };
    isExr(path) ? saveExr(path, visibility) : savePng(path, converted<glm::u8vec4>(visibility, asGrey));
}

void saveIds(const fs::path& path, const Raster<std::uint32_t>& ids) {
    if (std::ranges::max(ids.pixels) >= kMostIds) throw FileError(path.string() + ": node ids exceed 24 bits");
    const auto asFloat = [](std::uint32_t id) { return static_cast<float>(id); };
    const auto asBytes = [](std::uint32_t id) { return glm::u8vec4(id, id >> 8U, id >> 16U, 255); };
    isExr(path) ? saveExr(path, converted<float>(ids, asFloat)) : savePng(path, converted<glm::u8vec4>(ids, asBytes));
}

bool isJpeg(const fs::path& path) {
    return endingOf(path) == ".jpg" || endingOf(path) == ".jpeg";
}

void saveColor(const fs::path& path, const Picture& picture, int jpegQuality) {
    isJpeg(path) ? saveJpeg(path, picture.image, jpegQuality) : savePng(path, picture.image, picture.metadata);
}

/// Evidence of a failure goes beside the picture, if that is being kept.
ReferenceOptions withEvidenceFor(const ProductFiles& files, ReferenceOptions options) {
    if (const auto color = files.find(Product::color); color != files.end() && color->second.has_extension()) {
        options.evidence = color->second;
        options.saveActual = endingOf(color->second) != ".png";
    }
    if (files.contains(Product::heatMap)) options.heatMap = files.at(Product::heatMap);
    return options;
}

} // namespace

void savePicture(const fs::path& path, const Picture& picture) {
    const Uninterrupted whole;
    saveColor(path, picture, kDefaultJpegQuality);
}

void checkPictureName(const fs::path& path) {
    if (isExr(path)) throw UsageError("only gnomon render writes .exr; name a .png or .jpg");
    checkFormat(Product::color, path);
}

std::optional<Verdict> saveProducts(const Order& order, Frame frame, int jpegQuality, ReferenceOptions reference) {
    const Picture picture{std::move(frame.color), order.metadata};
    for (const auto& [product, path] : order.files) {
        const Uninterrupted whole;
        switch (product) {
        case Product::color: isExr(path) ? saveExr(path, frame.linear) : saveColor(path, picture, jpegQuality); break;
        case Product::depth: saveExr(path, frame.depth); break;
        case Product::normals: saveNormals(path, frame.normals); break;
        case Product::ids: saveIds(path, frame.ids); break;
        case Product::idNames: saveFile(path, order.names->json(frame.ids)); break;
        case Product::visibility: saveVisibility(path, frame.visibility); break;
        case Product::camera: saveFile(path, cameraJson(order.view, order.size, order.time)); break;
        case Product::reference:
            return checkReference(picture, path, withEvidenceFor(order.files, std::move(reference)));
        case Product::heatMap: break;
        }
    }
    return std::nullopt;
}

} // namespace gnomon::app
