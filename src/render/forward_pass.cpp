#include "render/forward_pass.hpp"

namespace gnomon {

ForwardPass::ForwardPass(gl::Device& gl, Shaders& shaders)
    : gl_(&gl), shaders_(&shaders), framebuffer_(gl), trilinear_(gl) {
    gl.SamplerParameteri(trilinear_.name(), GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    gl.SamplerParameteri(trilinear_.name(), GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl.SamplerParameteri(trilinear_.name(), GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void ForwardPass::draw(const Job& job, DrawCount& count) {
    const CameraDraws& draws = *job.draws;
    drawRange(job, draws.forward, Depth::keep, count);
    drawRange(job, draws.behindGlass, Depth::keep, count);
    if (draws.transmissive.count > 0) copyForGlass(job);
    drawRange(job, draws.transmissive, Depth::write, count);
    drawRange(job, draws.blended, Depth::keep, count);
}

void ForwardPass::drawRange(const Job& job, BatchRange batches, Depth depth, DrawCount& count) {
    if (batches.count == 0) return;
    const MeshPass pass{"geometry.vert", "forward.frag", [&](const MaterialEntry* material) {
                            const MaterialFeatures& features = material->features;
                            gl_->setEnabled(GL_BLEND, features.alphaMode == AlphaMode::blend);
                            return gl::Defines(features.vrml() ? job.vrml : job.pbr).add(lookOf(job));
                        }};
    gl::drawInto(*gl_, framebuffer_, std::array{job.radiance}, job.depth);
    gl_->Enable(GL_DEPTH_TEST);
    gl_->DepthMask(depth == Depth::write ? GL_TRUE : GL_FALSE);
    job.drawer->draw(batches, pass, count);
    gl_->DepthMask(GL_TRUE);
    gl_->Disable(GL_BLEND);
    gl_->Disable(GL_DEPTH_TEST);
}

gl::Defines ForwardPass::lookOf(const Job& job) {
    return gl::Defines(job.look).flag("BEFORE_NEUTRAL_TONE_MAP", job.toneMap == ToneMap::neutral);
}

void ForwardPass::copyForGlass(const Job& job) {
    behindGlass_.require(*gl_, job.radiance->size(), gl::kRgba16f);
    job.radiance->bind(*gl_, unit::kSource);
    shaders_->run("behind_glass.screen", lookOf(job).set("LINEAR_OUTPUT"), behindGlass_);
    if (gl_->caps().compute) gl_->MemoryBarrier(GL_TEXTURE_UPDATE_BARRIER_BIT);
    behindGlass_.bind(*gl_, unit::kSource, trilinear_.name());
    gl_->GenerateMipmap(GL_TEXTURE_2D);
}

} // namespace gnomon
