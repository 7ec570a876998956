#pragma once
#include "plan/camera_draws.hpp"
#include "render/batch_drawer.hpp"

namespace gnomon {

/// Adds to the lit G-buffer what it cannot hold: layered, transmissive and blended materials, and those of
/// the scene's other lighting model.
class ForwardPass {
public:
    ForwardPass(gl::Device& gl, Shaders& shaders);

    struct Job {
        const CameraDraws* draws;
        BatchDrawer* drawer; ///< Loaded with `draws`.
        const gl::Texture2D* radiance;
        const gl::Texture2D* depth;
        gl::Defines look; ///< The frame's macros.
        gl::Defines pbr;  ///< And those of each `LightingPass`.
        gl::Defines vrml;
        ToneMap toneMap;
    };

    void draw(const Job& job, DrawCount& count);

private:
    enum class Depth { write, keep };

    void drawRange(const Job& job, BatchRange batches, Depth depth, DrawCount& count);
    static gl::Defines lookOf(const Job& job);
    void copyForGlass(const Job& job);

    gl::Device* gl_;
    Shaders* shaders_;
    gl::Framebuffer framebuffer_;
    gl::SamplerName trilinear_;
    gl::Texture2D behindGlass_;
};

} // namespace gnomon
