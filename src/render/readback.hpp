#pragma once
#include "render/shaders.hpp"

#include <gnomon/renderer.hpp>

namespace gnomon {

/// A texture's pixels on their way to memory. Making one does not wait for the driver.
class Readback {
public:
    Readback() = default;
    Readback(gl::Device& gl, const Shaders& shaders, const gl::Texture2D& texture);

    /// Waits, and returns the pixels from the top row down. `Pixel` must match the texture's format.
    /// It is empty if there was no texture.
    template <class Pixel> [[nodiscard]] Raster<Pixel> fetch() const {
        Raster<Pixel> raster(size_.x, size_.y);
        if (buffer_) copyTo(std::as_writable_bytes(std::span(raster.pixels)));
        return raster;
    }

private:
    void copyTo(std::span<std::byte> bytes) const;

    gl::Device* gl_ = nullptr;
    gl::Buffer buffer_;
    glm::ivec2 size_{0};
};

/// A still that has been submitted.
struct PendingFrame {
    Passes passes;
    Readback color;
    Readback linear;
    Readback normalsAndDepths;
    Readback ids;
    Readback visibility; ///< In red, with alpha 0 where nothing is.

    [[nodiscard]] Frame fetch() const;
};

} // namespace gnomon
