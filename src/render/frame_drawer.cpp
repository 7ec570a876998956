#include "render/frame_drawer.hpp"

#include <bit>
#include <spdlog/fmt/fmt.h>

namespace gnomon {
namespace {

ShadowBudget budgetFor(const gl::Capabilities& caps, const Settings& settings) {
    return {{caps.textureUnits, caps.maxTextureSize, caps.maxArrayLayers, caps.cubeShadows}, settings};
}

// Lists are made on the CPU. Small tiles pay only where lighting is as slow, and lights are many.
// Tiles also shape the slices, so a still has the same on every driver.
int tilePixelsFor(const gl::Capabilities& caps, int lights, bool still) {
    constexpr int kManyLights = 8;
    if (!caps.software && !still) return 32;
    return lights > kManyLights ? 8 : 16;
}

// A Hammersley set, centred on the pixel.
glm::dvec2 sampleOffset(int index, int samples) {
    double reversed = 0.0;
    for (unsigned bit = 0; (unsigned(index) >> bit) != 0; ++bit)
        reversed += double((unsigned(index) >> bit) & 1U) * std::exp2(-1.0 - bit);
    return glm::dvec2((index + 0.5) / samples, reversed + 0.5 / std::bit_ceil(unsigned(samples))) - 0.5;
}

NodeId debugLightOf(const Scene& scene, const Settings& settings) {
    if (settings.debugView != DebugView::visibility) return {};
    const std::vector<NodeId> lights = scene.lights();
    return std::size_t(settings.debugLight) < lights.size() ? lights[std::size_t(settings.debugLight)] : NodeId{};
}

} // namespace

FrameDrawer::FrameDrawer(gl::Device& gl, Shaders& shaders, const Settings& settings, LogSink log)
    : gl_(&gl), shaders_(&shaders), log_(std::move(log)), settings_(settings), budget_(budgetFor(gl.caps(), settings)),
      drawer_(gl, shaders), gbuffer_(gl, shaders), shadows_(gl, shaders, budget_),
      pbrPass_(LightingModel::pbr, shadows_, shaders), vrmlPass_(LightingModel::vrml, shadows_, shaders),
      visibilityPass_(LightingModel::visibility, shadows_, shaders), surroundings_(gl, settings.environment),
      uniformBuffer_(gl), forwardPass_(gl, shaders) {}

void FrameDrawer::setSettings(const Settings& settings) {
    surroundings_.setEnvironment(settings.environment);
    const ShadowBudget budget = budgetFor(gl_->caps(), settings);
    const auto shapesSlices = [](const Settings& s) {
        return std::tuple(s.shadows, s.softShadows, s.shadowDistance, s.splitBlend, s.cascadeMoveMargin);
    };
    if (budget != budget_ || shapesSlices(settings) != shapesSlices(settings_)) cacheIsRealTime_ = false;
    if (budget.materialTextures != budget_.materialTextures) scene_ = {};
    budget_ = budget;
    settings_ = settings;
}

bool FrameDrawer::follow(Scene& scene, const View& view, bool still) {
    stats_ = {};
    lastClocked_ = std::chrono::steady_clock::now();
    if (std::exchange(unfinished_, true)) scene_ = {};
    const StagedScene::News news = scene_.update(scene, view, settings_, still);
    SceneTables& tables = scene_.tables();
    if (news.restarted) {
        resources_.emplace(
            SceneResources{&tables, MeshStore(*gl_), MaterialStore(*gl_, budget_.materialTextures, log_)});
        cacheIsRealTime_ = warnedOfMemory_ = false;
    }
    resources_->meshes.release(tables.meshes.takeReleased());
    resources_->materials.update(tables.materials);
    stats_.nodesUpdated = news.nodes;
    stats_.exposure = scene_.staging().exposure;
    clock(stats_.milliseconds.update);
    return news.changed;
}

void FrameDrawer::finish() {
    stats_.meshBytes = resources_->meshes.bytes();
    stats_.textureBytes = resources_->materials.bytes();
    stats_.glObjects = gl_->objects();
    clock(stats_.milliseconds.output);
    gl_->checkErrors(log_);
    unfinished_ = false;
}

void FrameDrawer::drawGeometry(const SampleJob& job, bool everythingOpaque) {
    const CameraOptions options{job.still, displayValues(), everythingOpaque, job.samples > 1};
    eye_.emplace(job.view, job.size, sampleOffset(job.index, job.samples));
    draws_.collect(scene_.tables(), *eye_, options);
    stats_.boundsTested += draws_.boundsTested;
    setEye(uniforms_, *eye_, gl_->caps().clipControl());
    setLook(uniforms_, scene_.staging(), job.scene->atmosphere(), settings_);
    surroundingsDefines_ = surroundings_.bind(*job.scene, scene_.staging(), settings_, uniforms_);
    uploadUniforms();
    resources_->materials.filterFor(job.still, job.samples);
    drawer_.load(draws_.list, *resources_);
    gbuffer_.draw(drawer_, draws_, job.size, options, stats_.camera);
}

void FrameDrawer::prepareLights(const SampleJob& job) {
    SceneTables& tables = scene_.tables();
    const int tilePixels = tilePixelsFor(gl_->caps(), tables.lights.count(), job.still);
    gbuffer_.measureTiles(tilePixels);
    clock(stats_.milliseconds.geometry);

    // A still starts from an empty cache, so that it depends on nothing drawn before it.
    if (job.still ? job.index == 0 : !cacheIsRealTime_) shadows_.reset(budget_);
    cacheIsRealTime_ = !job.still;
    const Staging& staging = scene_.staging();
    const PlanContext context{.settings = &settings_,
                              .still = job.still,
                              .exposure = staging.exposure * std::exp2(settings_.ev),
                              .sceneRadius = staging.bounds.radius(),
                              .viewpointShutIn = staging.viewpointShutIn,
                              .allReceive = draws_.allReceive,
                              .lampsWorthHiding = gl_->caps().software ? 2.0 : 16.0,
                              .clipControl = gl_->caps().clipControl(),
                              .cascadeLimit = job.cascadeLimit,
                              .debugLight = debugLightOf(*job.scene, settings_),
                              .cameraFar = Eye(job.view, job.size).far};
    shadows_.follow(tables, context, stats_);
    clock(stats_.milliseconds.plan);
    const Receivers receivers(*eye_, tilePixels, gbuffer_.tileDepths(), draws_.seeThrough);
    clock(stats_.milliseconds.geometry);
    const DepthJobs& jobs = shadows_.plan(tables, receivers, stats_);
    clock(stats_.milliseconds.plan);

    const LightPlan& plan = shadows_.update(jobs, receivers, *resources_, stats_);
    if (job.still && job.index == 0) warnOfBlankPicture(receivers, plan.records);
    if (plan.deniedShadows > 0 && !std::exchange(warnedOfMemory_, true)) {
        log_(Severity::warning,
             fmt::format("shadow memory is full; {} of {} lights have no shadows. Try a larger --shadow-memory",
                         plan.deniedShadows, stats_.lights));
    }

    uniforms_.tiles = {std::countr_zero(unsigned(tilePixels)), receivers.count(0).x, plan.records.debugged, job.index};
    uniforms_.levels.w = 1.0f / float(job.index + 1);
    uploadUniforms();
    clock(stats_.milliseconds.shadows);
}

void FrameDrawer::warnOfBlankPicture(const Receivers& receivers, const LightRecords& lights) const {
    if (resources_->tables->tree().bounds().empty()) {
        log_(Severity::warning, "nothing is visible: the scene has no shapes, or all are hidden");
    } else if (receivers.empty()) {
        log_(Severity::warning, "nothing is visible: no shape faces the camera within its view. Try --camera fit");
    } else if (lights.shadowedSuns + lights.plainSuns + lights.lamps == 0 && uniforms_.levels.y == 0.0f &&
               !draws_.selfLit) {
        log_(Severity::warning, "nothing is lit: no light reaches what the camera sees, and there is no environment");
    }
}

gl::Defines FrameDrawer::look(const SampleJob& job) const {
    const Atmosphere* atmosphere = job.scene->atmosphere();
    return gl::Defines(surroundingsDefines_)
        .flag("DISPLAY_VALUES", displayValues())
        .flag("GROUND", settings_.ground)
        .flag("EXPONENTIAL_FOG", atmosphere != nullptr && atmosphere->fog.exponential)
        .flag("SHOW_CASCADES", settings_.debugView == DebugView::cascades)
        .flag("ONE_LIGHT", settings_.debugView == DebugView::visibility);
}

const LightingPass& FrameDrawer::passFor(bool vrml) const {
    if (settings_.debugView == DebugView::visibility) return visibilityPass_;
    return vrml ? vrmlPass_ : pbrPass_;
}

void FrameDrawer::drawSample(const SampleJob& job, Developer& color, Developer* linear) {
    drawGeometry(job, false);
    prepareLights(job);
    if (settings_.debugView == DebugView::shadowMaps) {
        for (Developer* developer : {&color, linear})
            if (developer != nullptr) shadows_.showSlices(*developer->begin(job.size, 1, ToneMap::none).target);
        return;
    }
    const bool toneMapped = !displayValues() && settings_.debugView != DebugView::visibility;
    const ToneMap toneMap = toneMapped ? settings_.tonemap : ToneMap::none;
    const gl::Defines defines = look(job);
    if (!draws_.hasForward() && linear == nullptr) {
        Developer::Exposure exposure = color.begin(job.size, job.samples, toneMap);
        passFor(displayValues()).light(gbuffer_, exposure.defines.add(defines), *exposure.target);
        clock(stats_.milliseconds.lighting);
        return;
    }
    radiance_.require(*gl_, job.size, gl::kRgba16f);
    const gl::Defines undeveloped = gl::Defines(defines).set("KEEP_RADIANCE").flag("EMPTY_REGION", !draws_.anyDeferred);
    passFor(displayValues()).light(gbuffer_, undeveloped, radiance_);
    clock(stats_.milliseconds.lighting);
    forwardPass_.draw({&draws_, &drawer_, &radiance_, &gbuffer_.depth(), defines, passFor(false).bind(),
                       passFor(true).bind(), toneMap},
                      stats_.camera);
    clock(stats_.milliseconds.forward);
    for (Developer* developer : {&color, linear})
        if (developer != nullptr) developer->develop(radiance_, job.samples, toneMap, defines);
}

void FrameDrawer::drawSurfaces(const SampleJob& job) {
    drawGeometry(job, true);
    inspected_.require(*gl_, job.size, gl::kRgba32f);
}

const gl::Texture2D& FrameDrawer::normalsAndDepths() {
    shaders_->run("inspect.screen", gbuffer_.bind(), inspected_);
    return inspected_;
}

const gl::Texture2D& FrameDrawer::visibility(const SampleJob& job) {
    prepareLights(job);
    visibilityPass_.light(gbuffer_, gl::Defines().set("KEEP_RADIANCE"), inspected_);
    return inspected_;
}

void FrameDrawer::uploadUniforms() const {
    gl::stream(*gl_, GL_UNIFORM_BUFFER, uniformBuffer_, std::as_bytes(std::span(&uniforms_, 1)));
    gl_->BindBufferBase(GL_UNIFORM_BUFFER, 0, uniformBuffer_.name());
}

void FrameDrawer::clock(double& milliseconds) {
    if (timePasses_) gl_->Finish();
    const auto now = std::chrono::steady_clock::now();
    milliseconds += std::chrono::duration<double, std::milli>(now - std::exchange(lastClocked_, now)).count();
}

} // namespace gnomon
