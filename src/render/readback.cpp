#include "render/readback.hpp"

#include <algorithm>
#include <cstring>
#include <gnomon/error.hpp>

namespace gnomon {
namespace {

template <class Convert> auto converted(const HdrImage& source, const Convert& convert) {
    Raster<std::invoke_result_t<Convert, glm::vec4>> result(source.width, source.height);
    std::ranges::transform(source.pixels, result.pixels.begin(), convert);
    return result;
}

} // namespace

Readback::Readback(gl::Device& gl, const Shaders& shaders, const gl::Texture2D& texture)
    : gl_(&gl), buffer_(gl), size_(texture.size()) {
    const gl::Format& format = texture.format();
    const GLsizeiptr pixelBytes = format == gl::kRgba32f ? 16 : 4;
    shaders.readFrom(texture);
    gl.BindBuffer(GL_PIXEL_PACK_BUFFER, buffer_.name());
    gl.BufferData(GL_PIXEL_PACK_BUFFER, pixelBytes * size_.x * size_.y, nullptr, GL_STREAM_READ);
    gl.ReadPixels(0, 0, size_.x, size_.y, format.channels, format.type, nullptr);
    gl.BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
}

void Readback::copyTo(std::span<std::byte> bytes) const {
    gl_->BindBuffer(GL_COPY_READ_BUFFER, buffer_.name());
    const auto* mapped = static_cast<const std::byte*>(
        gl_->MapBufferRange(GL_COPY_READ_BUFFER, 0, GLsizeiptr(bytes.size()), GL_MAP_READ_BIT));
    if (mapped == nullptr) throw DeviceError("the driver could not hand back the picture; it may be out of memory");
    const std::size_t row = bytes.size() / std::size_t(size_.y);
    for (std::size_t from = 0; from < bytes.size(); from += row)
        std::memcpy(&bytes[bytes.size() - row - from], mapped + from, row);
    if (gl_->UnmapBuffer(GL_COPY_READ_BUFFER) == GL_FALSE)
        throw DeviceError("the driver lost the picture while it was being read");
}

Frame PendingFrame::fetch() const {
    Frame frame{
        .color = color.fetch<glm::u8vec4>(), .linear = linear.fetch<glm::vec4>(), .ids = ids.fetch<std::uint32_t>()};
    const HdrImage surfaces = normalsAndDepths.fetch<glm::vec4>();
    if (passes.depth) frame.depth = converted(surfaces, [](const glm::vec4& pixel) { return pixel.w; });
    if (passes.normals) frame.normals = converted(surfaces, [](const glm::vec4& pixel) { return glm::vec3(pixel); });
    frame.visibility = converted(visibility.fetch<glm::vec4>(),
                                 [](const glm::vec4& pixel) { return pixel.a > 0.0f ? pixel.r : 1.0f; });
    return frame;
}

} // namespace gnomon
