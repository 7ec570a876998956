#pragma once
#include "plan/scene_tables.hpp"
#include "render/shaders.hpp"

namespace gnomon {

/// Materials on the device: their table and textures, and the macros that fit a shader to each.
class MaterialStore {
public:
    MaterialStore(gl::Device& gl, int mostTextures, LogSink log)
        : gl_(&gl), table_(gl, GL_RGBA32F), mostTextures_(std::size_t(mostTextures)), log_(std::move(log)) {}

    /// Takes the table's changes, frees textures that nothing uses, and binds the table.
    void update(MaterialTable& materials);
    /// Real-time frames filter anisotropically. Drivers do that each in their own way, so a still does not: its
    /// samples read finer levels instead.
    void filterFor(bool still, int samples);

    [[nodiscard]] gl::Defines defines(const MaterialEntry& entry, const MeshEntry& mesh) const;
    /// Binds the material's textures for the current `program`, uploading those that are new.
    void bind(const MaterialEntry& entry, GLuint program);
    [[nodiscard]] std::int64_t bytes() const { return bytes_; }

private:
    struct Uploaded {
        std::weak_ptr<const Image> image;
        gl::Texture2D texture;
    };

    const gl::Texture2D& textureFor(const std::shared_ptr<const Image>& image, bool srgb);
    GLuint samplerFor(const Sampler& sampler);
    void setSharpness(const Sampler& sampler, GLuint name) const;

    gl::Device* gl_;
    gl::Table table_;
    std::size_t tableSize_ = 0;
    std::size_t mostTextures_;
    LogSink log_;
    bool warned_ = false;
    float anisotropy_ = 1.0f;
    float levelBias_ = 0.0f;
    std::map<std::pair<const Image*, bool>, Uploaded> textures_;
    std::map<Sampler, gl::SamplerName> samplers_;
    std::int64_t bytes_ = 0;
};

} // namespace gnomon
