#include "gl/state_guard.hpp"
#include "plan/cascade_controller.hpp"
#include "render/frame_drawer.hpp"
#include "render/readback.hpp"

#include <deque>
#include <gnomon/error.hpp>
#include <gnomon/renderer.hpp>
#include <gnomon/settings_table.hpp>

namespace gnomon {
namespace {

constexpr int kDefaultSamples = 8;
// Each sample draws every triangle again. Past this many, a software driver takes one and the post filter.
constexpr std::size_t kMostTrianglesToResample = 1'000'000;

const char* profileName(Profile profile) {
    if (profile == Profile::gl45) return "4.5";
    return profile == Profile::gl41 ? "4.1" : "3.3";
}

} // namespace

class Renderer::Impl {
public:
    Impl(GlLoader glLoader, const Settings& settings, LogSink sink)
        : loader(glLoader), log(sink ? std::move(sink) : [](Severity, std::string_view) {}),
          gl(loader, settings.profile), shaders(gl), drawer(gl, shaders, settings, log), color(gl, shaders, false),
          linear(gl, shaders, true) {}

    [[nodiscard]] gl::StateGuard guard() const { return {gl, unit::kCount}; }

    [[nodiscard]] SampleJob stillJob(const Scene& scene, const View& view, glm::ivec2 size) const {
        const bool heavy = gl.caps().software && drawer.sceneTriangles() > kMostTrianglesToResample;
        int samples = drawer.settings().samples;
        if (samples == 0) samples = heavy ? 1 : kDefaultSamples;
        return {.scene = &scene, .view = view, .size = size, .still = true, .samples = samples};
    }

    // A lone sample is smoothed by the post filter, unless it was asked for.
    void drawSample(const SampleJob& job, Developer* linearToo = nullptr) {
        drawer.drawSample(job, color, linearToo);
        if (job.samples == 1 && drawer.settings().samples != 1) color.antialias();
    }

    PendingFrame drawStill(Scene& scene, const View& view, glm::ivec2 size, const Passes& passes) {
        refining.reset();
        drawer.follow(scene, view, true);
        PendingFrame frame{passes};
        SampleJob job = stillJob(scene, view, size);
        if (passes.depth || passes.normals || passes.ids || passes.visibility) {
            SampleJob centred = job;
            centred.samples = 1;
            drawer.drawSurfaces(centred);
            if (passes.ids) frame.ids = read(drawer.nodeIds());
            if (passes.depth || passes.normals) frame.normalsAndDepths = read(drawer.normalsAndDepths());
            if (passes.visibility) frame.visibility = read(drawer.visibility(centred));
        }
        for (; (passes.color || passes.linear) && job.index < job.samples; ++job.index)
            drawSample(job, passes.linear ? &linear : nullptr);
        if (passes.color) frame.color = readFinished(color);
        if (passes.linear) frame.linear = readFinished(linear);
        drawer.finish();
        return frame;
    }

    void drawRealTime(Scene& scene, const View& view, glm::ivec2 size, int cascadeLimit) {
        refining.reset();
        drawer.follow(scene, view, false);
        drawSample({.scene = &scene, .view = view, .size = size, .cascadeLimit = cascadeLimit});
    }

    // Returns true if the still is complete.
    bool refineStill(Scene& scene, const View& view, glm::ivec2 size) {
        const FrameStats before = drawer.stats();
        const bool changed = drawer.follow(scene, view, true);
        if (changed || !refining || refining->view != view || refining->size != size)
            refining = stillJob(scene, view, size);
        if (refining->index == refining->samples) {
            drawer.restoreStats(before);
            return true;
        }
        refining->scene = &scene;
        drawSample(*refining);
        color.finish(drawer.displayValues());
        return ++refining->index == refining->samples;
    }

    void bindTarget(GLuint framebuffer) const {
        if (framebuffer != 0 && gl.IsFramebuffer(framebuffer) == GL_FALSE)
            throw UsageError("the target is not a framebuffer of the current context");
        gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
        if (gl.CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
            throw UsageError(framebuffer == 0 ? "the target is the window, but the current context has none"
                                              : "the target framebuffer is not complete");
        }
    }

    void present(const Target& target) {
        const GLuint program = shaders.use("screen.vert", "present.frag", {});
        gl.Uniform2i(gl.GetUniformLocation(program, "origin"), target.origin.x, target.origin.y);
        color.picture().bind(gl, unit::kSource);
        bindTarget(target.framebuffer);
        gl.Viewport(target.origin.x, target.origin.y, target.size.x, target.size.y);
        shaders.drawBare(0, 3);
    }

    Readback read(const gl::Texture2D& texture) { return {gl, shaders, texture}; }

    Readback readFinished(Developer& developer) {
        developer.finish(drawer.displayValues());
        return read(developer.picture());
    }

    GlLoader loader;
    LogSink log;
    gl::Device gl;
    Shaders shaders;
    FrameDrawer drawer;
    Developer color;
    Developer linear;
    CascadeController cascades;
    std::optional<SampleJob> refining;
    std::deque<PendingFrame> pending;
};

Renderer::Renderer(GlLoader loader, const Settings& settings, LogSink log) {
    validate(settings);
    impl_ = std::make_unique<Impl>(loader, settings, std::move(log));
}
Renderer::~Renderer() = default;
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;

const Settings& Renderer::settings() const {
    return impl_->drawer.settings();
}

void Renderer::setSettings(const Settings& settings) {
    validate(settings);
    if (settings == this->settings()) return;
    if (settings.profile != this->settings().profile) {
        if (!impl_->pending.empty()) throw UsageError("collect the submitted stills before changing the profile");
        impl_ = std::make_unique<Impl>(impl_->loader, settings, impl_->log);
    }
    impl_->drawer.setSettings(settings);
    impl_->refining.reset();
}

Frame Renderer::render(Scene& scene, const View& view, glm::ivec2 size, const Passes& passes) {
    const auto guard = impl_->guard();
    return impl_->drawStill(scene, view, size, passes).fetch();
}

void Renderer::submit(Scene& scene, const View& view, glm::ivec2 size, const Passes& passes) {
    const auto guard = impl_->guard();
    impl_->pending.push_back(impl_->drawStill(scene, view, size, passes));
    impl_->gl.Flush();
}

Frame Renderer::collect() {
    if (impl_->pending.empty()) throw UsageError("there is no submitted still to collect");
    const auto guard = impl_->guard();
    const PendingFrame frame = std::move(impl_->pending.front());
    impl_->pending.pop_front();
    return frame.fetch();
}

void Renderer::draw(Scene& scene, const View& view, const Target& target) {
    const auto guard = impl_->guard();
    impl_->drawRealTime(scene, view, target.size, impl_->cascades.limit());
    impl_->present(target);
    impl_->drawer.finish();
}

bool Renderer::refine(Scene& scene, const View& view, const Target& target) {
    const auto guard = impl_->guard();
    const bool complete = impl_->refineStill(scene, view, target.size);
    impl_->present(target);
    impl_->drawer.finish();
    return complete;
}

void Renderer::drawOffscreen(Scene& scene, const View& view, glm::ivec2 size) {
    const auto guard = impl_->guard();
    impl_->drawRealTime(scene, view, size, kMostCascades);
    impl_->gl.Finish();
    impl_->drawer.finish();
}

Image Renderer::offscreenImage() {
    if (impl_->color.picture().name() == 0) throw UsageError("nothing has been drawn yet");
    const auto guard = impl_->guard();
    return impl_->read(impl_->color.picture()).fetch<glm::u8vec4>();
}

void Renderer::reportFrameTime(double workSeconds, double periodSeconds) {
    impl_->cascades.report(workSeconds, periodSeconds);
}

void Renderer::timePasses(bool enabled) {
    impl_->drawer.timePasses(enabled);
}

const FrameStats& Renderer::stats() const {
    return impl_->drawer.stats();
}

DeviceInfo Renderer::device() const {
    const gl::Device& gl = impl_->gl;
    const gl::Capabilities& caps = gl.caps();
    return {.renderer = gl.text(GL_RENDERER),
            .vendor = gl.text(GL_VENDOR),
            .version = gl.text(GL_VERSION),
            .profile = profileName(caps.profile),
            .software = caps.software,
            .textureUnits = impl_->drawer.budget().textureUnits,
            .maxTextureSize = caps.maxTextureSize,
            .maxArrayLayers = caps.maxArrayLayers,
            .budget = impl_->drawer.budget().reasons};
}

} // namespace gnomon
