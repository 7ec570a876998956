#pragma once
#include "gl/device.hpp"

#include <cstddef>
#include <glm/vec2.hpp>
#include <span>
#include <utility>

namespace gnomon::gl {

/// One GL object, destroyed with its owner while the context is current. An empty one makes no GL calls.
template <auto Generate, auto Destroy> class Owned {
public:
    Owned() = default;
    explicit Owned(Device& gl) : gl_(&gl) {
        (gl.*Generate)(1, &name_);
        gl.countObjects(1);
    }
    Owned(Owned&& from) noexcept : gl_(std::exchange(from.gl_, nullptr)), name_(std::exchange(from.name_, 0)) {}
    Owned& operator=(Owned&& from) noexcept {
        std::swap(gl_, from.gl_);
        std::swap(name_, from.name_);
        return *this;
    }
    Owned(const Owned&) = delete;
    Owned& operator=(const Owned&) = delete;
    ~Owned() {
        if (gl_ == nullptr) return;
        (gl_->*Destroy)(1, &name_);
        gl_->countObjects(-1);
    }

    [[nodiscard]] GLuint name() const { return name_; }
    explicit operator bool() const { return gl_ != nullptr; }

private:
    Device* gl_ = nullptr;
    GLuint name_ = 0;
};

using Buffer = Owned<&Device::GenBuffers, &Device::DeleteBuffers>;
using TextureName = Owned<&Device::GenTextures, &Device::DeleteTextures>;
using SamplerName = Owned<&Device::GenSamplers, &Device::DeleteSamplers>;
using Framebuffer = Owned<&Device::GenFramebuffers, &Device::DeleteFramebuffers>;
using VertexArray = Owned<&Device::GenVertexArrays, &Device::DeleteVertexArrays>;

/// A texture's storage format, and how its pixels are laid out in client memory.
struct Format {
    GLenum internal = 0;
    GLenum channels = 0;
    GLenum type = 0;
    bool operator==(const Format&) const = default;
};

constexpr Format kRgba8{GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE};
constexpr Format kSrgba8{GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE};
constexpr Format kRgba16f{GL_RGBA16F, GL_RGBA, GL_FLOAT};
constexpr Format kRgba32f{GL_RGBA32F, GL_RGBA, GL_FLOAT};
constexpr Format kRg32f{GL_RG32F, GL_RG, GL_FLOAT};
constexpr Format kR32f{GL_R32F, GL_RED, GL_FLOAT};
constexpr Format kR32ui{GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT};
constexpr Format kDepth32f{GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT};
constexpr Format kDepth24{GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_FLOAT};

/// The unit on which textures are set up, so that doing so disturbs no binding that a shader reads.
constexpr int kSetupUnit = 0;

void bindTexture(const Device& gl, int unit, GLenum target, GLuint texture, GLuint sampler = 0);
/// Gives the bound texture nearest filtering and clamped edges.
void makeUnfiltered(const Device& gl, GLenum target);

/// GL takes offsets into a bound buffer as pointers.
inline const void* bufferOffset(std::size_t bytes) {
    return reinterpret_cast<const void*>(bytes); // NOLINT(performance-no-int-to-ptr)
}

/// A 2D texture that is unfiltered unless it is bound with a sampler.
class Texture2D {
public:
    Texture2D() = default;
    /// Throws `DeviceError` if `size` is past the driver's limit. Leaves it bound to `kSetupUnit`.
    Texture2D(Device& gl, glm::ivec2 size, const Format& format, const void* pixels = nullptr);

    /// Makes it anew, with undefined contents, unless it has this size and format.
    void require(Device& gl, glm::ivec2 size, const Format& format);
    void bind(const Device& gl, int unit, GLuint sampler = 0) const {
        bindTexture(gl, unit, GL_TEXTURE_2D, name(), sampler);
    }
    [[nodiscard]] GLuint name() const { return texture_.name(); }
    [[nodiscard]] glm::ivec2 size() const { return size_; }
    [[nodiscard]] const Format& format() const { return format_; }

private:
    TextureName texture_;
    glm::ivec2 size_{0};
    Format format_;
};

/// Replaces a buffer's storage, so that the driver need not wait for draws that read the old one.
void stream(const Device& gl, GLenum target, const Buffer& buffer, std::span<const std::byte> bytes);

/// An array that shaders read with `texelFetch`: on llvmpipe the quickest way to index data.
class Table {
public:
    Table(Device& gl, GLenum format) : gl_(&gl), buffer_(gl), texture_(gl), format_(format) {}

    /// Throws `DeviceError` if there are more texels than the driver allows.
    template <class Texel> void assign(std::span<const Texel> texels) { assign(std::as_bytes(texels), texels.size()); }
    template <class Texel> void patch(std::size_t first, std::span<const Texel> texels) {
        gl_->BindBuffer(GL_COPY_WRITE_BUFFER, buffer_.name());
        gl_->BufferSubData(GL_COPY_WRITE_BUFFER, GLintptr(first * sizeof(Texel)), GLsizeiptr(texels.size_bytes()),
                           texels.data());
    }
    void bind(int unit) const { bindTexture(*gl_, unit, GL_TEXTURE_BUFFER, texture_.name()); }

private:
    void assign(std::span<const std::byte> bytes, std::size_t texels);

    Device* gl_;
    Buffer buffer_;
    TextureName texture_;
    GLenum format_;
};

/// Binds `framebuffer` for drawing and reading, with exactly these attachments, and a viewport over them.
/// A null colour leaves that output unwritten.
void drawInto(const Device& gl, const Framebuffer& framebuffer, std::span<const Texture2D* const> colors,
              const Texture2D* depth = nullptr);

} // namespace gnomon::gl
