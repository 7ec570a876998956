#include "gl/objects.hpp"

#include <array>
#include <gnomon/error.hpp>
#include <spdlog/fmt/fmt.h>

namespace gnomon::gl {

void bindTexture(const Device& gl, int unit, GLenum target, GLuint texture, GLuint sampler) {
    gl.ActiveTexture(GL_TEXTURE0 + GLenum(unit));
    gl.BindTexture(target, texture);
    gl.BindSampler(GLuint(unit), sampler);
}

void makeUnfiltered(const Device& gl, GLenum target) {
    gl.TexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl.TexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl.TexParameteri(target, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl.TexParameteri(target, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

Texture2D::Texture2D(Device& gl, glm::ivec2 size, const Format& format, const void* pixels)
    : texture_(gl), size_(size), format_(format) {
    if (std::max(size.x, size.y) > gl.caps().maxTextureSize) {
        throw DeviceError(fmt::format("a picture of {}x{} is larger than this driver's limit of {} pixels a side",
                                      size.x, size.y, gl.caps().maxTextureSize));
    }
    bind(gl, kSetupUnit);
    gl.TexImage2D(GL_TEXTURE_2D, 0, GLint(format.internal), size.x, size.y, 0, format.channels, format.type, pixels);
    makeUnfiltered(gl, GL_TEXTURE_2D);
}

void Texture2D::require(Device& gl, glm::ivec2 size, const Format& format) {
    if (size != size_ || format != format_) *this = Texture2D(gl, size, format);
}

void stream(const Device& gl, GLenum target, const Buffer& buffer, std::span<const std::byte> bytes) {
    gl.BindBuffer(target, buffer.name());
    gl.BufferData(target, GLsizeiptr(bytes.size()), bytes.data(), GL_STREAM_DRAW);
}

void Table::assign(std::span<const std::byte> bytes, std::size_t texels) {
    if (texels > std::size_t(gl_->caps().maxBufferTexels)) {
        throw DeviceError(
            fmt::format("the scene's lights or materials need a table of {} texels; this driver allows {}", texels,
                        gl_->caps().maxBufferTexels));
    }
    stream(*gl_, GL_COPY_WRITE_BUFFER, buffer_, bytes);
    bind(kSetupUnit);
    gl_->TexBuffer(GL_TEXTURE_BUFFER, format_, buffer_.name());
}

void drawInto(const Device& gl, const Framebuffer& framebuffer, std::span<const Texture2D* const> colors,
              const Texture2D* depth) {
    gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
    std::array<GLenum, 8> outputs{}; // Every driver has this many.
    for (GLenum i = 0; i < colors.size(); ++i) {
        const bool used = colors[i] != nullptr;
        gl.FramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0 + i, used ? colors[i]->name() : 0, 0);
        outputs.at(i) = used ? GL_COLOR_ATTACHMENT0 + i : GL_NONE;
    }
    gl.FramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, depth != nullptr ? depth->name() : 0, 0);
    gl.DrawBuffers(GLsizei(colors.size()), outputs.data());
    gl.Viewport(0, 0, colors.front()->size().x, colors.front()->size().y);
}

} // namespace gnomon::gl
