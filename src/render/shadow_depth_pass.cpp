#include "render/shadow_depth_pass.hpp"

#include <algorithm>

namespace gnomon {
namespace {

// Covers the snapping of vertices to 1/256 of a texel, several times over. Negative, as depth is reversed.
constexpr float kPolygonOffsetSlope = -0.05f;
constexpr float kPolygonOffsetUnits = -2.0f;
constexpr int kVerticesPerRect = 6;
constexpr GLenum kClipPlanes = 5; // See caster.vert.

} // namespace

void ShadowDepthPass::run(const DepthJobs& jobs, const ShadowStorage& storage, SceneResources& resources,
                          DrawCount& count) {
    for (const TileCopy& copy : jobs.scrolls) storage.copy(copy);
    drawer_.load(jobs.list, resources);
    draw(jobs.fresh, storage, count);
    for (const TileCopy& copy : jobs.restores) storage.copy(copy);
    draw(jobs.movers, storage, count);
}

void ShadowDepthPass::setCasterState(bool enabled) const {
    for (GLenum plane = 0; plane < kClipPlanes; ++plane) gl_->setEnabled(GL_CLIP_DISTANCE0 + plane, enabled);
    gl_->setEnabled(GL_POLYGON_OFFSET_FILL, enabled);
    gl_->DepthFunc(enabled ? GL_GEQUAL : GL_ALWAYS);
}

void ShadowDepthPass::draw(std::span<const DepthPass> passes, const ShadowStorage& storage, DrawCount& count) {
    if (passes.empty()) return;
    std::vector<glm::vec4> rects;
    for (const DepthPass& pass : passes) {
        const float perTexel = 2.0f / float(storage.sideOf(pass.layer));
        for (const Rect& rect : pass.clears) rects.push_back(glm::vec4(rect.min, rect.max) * perTexel - 1.0f);
    }
    if (!rects.empty()) clears_.assign(std::span<const glm::vec4>(rects));

    gl_->Enable(GL_DEPTH_TEST);
    gl_->Enable(GL_DEPTH_CLAMP); // A caster nearer to the light than the depths reach still casts.
    gl_->PolygonOffset(kPolygonOffsetSlope, kPolygonOffsetUnits);
    const MeshPass casters{"caster.vert", "caster.frag", [](const MaterialEntry* material) {
                               return gl::Defines().flag("CUT_OUT", material != nullptr);
                           }};
    GLint firstClear = 0;
    while (!passes.empty()) {
        const Layer layer = passes.front().layer;
        const auto inLayer = std::size_t(
            std::ranges::find_if(passes, [&](const DepthPass& p) { return p.layer != layer; }) - passes.begin());
        GLsizei clears = 0;
        for (const DepthPass& pass : passes.first(inLayer)) clears += GLsizei(pass.clears.size());
        storage.drawInto(layer);
        if (clears > 0) {
            setCasterState(false);
            shaders_->use("clear_tiles.vert", "caster.frag", {});
            clears_.bind(unit::kTileTable);
            shaders_->drawBare(kVerticesPerRect * firstClear, kVerticesPerRect * clears);
            firstClear += clears;
            ++count.draws;
        }
        setCasterState(true);
        for (const DepthPass& pass : passes.first(inLayer)) {
            gl_->setEnabled(GL_SCISSOR_TEST, pass.scissor.has_value());
            if (const auto& box = pass.scissor) gl_->Scissor(box->min.x, box->min.y, box->size().x, box->size().y);
            if (&pass == passes.data()) {
                drawer_.draw(pass.batches, casters, count);
            } else {
                drawer_.drawMore(pass.batches, casters, count);
            }
        }
        gl_->Disable(GL_SCISSOR_TEST);
        passes = passes.subspan(inLayer);
    }
    setCasterState(false);
    gl_->DepthFunc(GL_GEQUAL);
    gl_->Disable(GL_DEPTH_CLAMP);
    gl_->Disable(GL_DEPTH_TEST);
}

} // namespace gnomon
