#include "plan/staged_scene.hpp"

#include "scene/axes.hpp"

#include <glm/ext/quaternion_trigonometric.hpp>
#include <numbers>

namespace gnomon {
namespace {

// Wide enough for long shadows, and a hair below the scene, so that it does not fight a flat bottom.
glm::dmat4 groundUnder(const Bounds& bounds, UpAxis up) {
    constexpr double kWidthInRadii = 40.0;
    const int axis = up == UpAxis::z ? 2 : 1;
    Transform place{.translation = bounds.center(), .scale = glm::dvec3(kWidthInRadii * bounds.radius())};
    place.translation[axis] = bounds.min[axis] - 1e-4 * bounds.radius();
    if (up == UpAxis::z) place.rotation = glm::angleAxis(0.5 * std::numbers::pi, glm::dvec3(1.0, 0.0, 0.0));
    return place.matrix();
}

std::optional<LightEntry> headlight(const Scene& scene, const View& view) {
    if (scene.atmosphere() == nullptr || !scene.atmosphere()->headlight) return std::nullopt;
    return LightEntry{.light = {.type = LightType::sun, .shadow = {.cast = false}, .vrml = VrmlLight{}},
                      .axes = rigidAxes(glm::dmat3(view.pose))};
}

} // namespace

StagedScene::News StagedScene::update(Scene& scene, const View& view, const Settings& settings, bool still) {
    News news;
    scene.faceViewer(view.pose);
    read(scene, news);
    const StagingSettings wanted{settings.exposure, settings.autoExposure, settings.environment, settings.up,
                                 settings.ground};
    if (stagedFor_ != wanted || (editedSinceStaging_ && (still || outgrewStaging(scene)))) {
        stage(scene, settings);
        stagedFor_ = wanted;
        news.changed = true;
    }
    tables_->lights.setExtra(LightTable::Extra::headlight, headlight(scene, view));
    tables_->meshes.prepareDetail(still);
    if (!still) tables_->tick();
    return news;
}

void StagedScene::read(const Scene& scene, News& news) {
    const Changes changes = feed_.read(scene);
    if (changes.restart) {
        tables_ = std::make_unique<SceneTables>();
        stagedFor_.reset();
    }
    news.restarted = changes.restart;
    news.changed = tables_->apply(scene, changes);
    news.nodes = std::int64_t(changes.nodes.size() + changes.removed.size());
    editedSinceStaging_ = editedSinceStaging_ || changes.edited;
}

bool StagedScene::outgrewStaging(const Scene& scene) const {
    const auto differ = [](std::size_t a, std::size_t b) { return std::max(a, b) > 2 * std::min(a, b); };
    return differ(tables_->instanceCount(), stagedInstances_) ||
           (tables_->lights.count() == 0) != (stagedLights_ == 0) ||
           (scene.atmosphere() != nullptr) != stagedAtmosphere_;
}

void StagedScene::stage(Scene& scene, const Settings& settings) {
    staging_ = stageScene(scene, settings);
    News posedBack; // Staging leaves the scene as it was, but also leaves its steps in the record.
    read(scene, posedBack);

    std::optional<LightEntry> key;
    if (staging_.keyLight) {
        key = {.light = *staging_.keyLight,
               .axes = glm::dmat3(lookAt(staging_.towardKeyLight, glm::dvec3(0.0)).matrix())};
    }
    tables_->lights.setExtra(LightTable::Extra::key, key);
    const bool ground = settings.ground && staging_.bounds.radius() > 0.0;
    tables_->setGround(ground ? std::optional(groundUnder(staging_.bounds, settings.up)) : std::nullopt);

    editedSinceStaging_ = false;
    stagedInstances_ = tables_->instanceCount();
    stagedLights_ = std::size_t(tables_->lights.count());
    stagedAtmosphere_ = scene.atmosphere() != nullptr;
}

} // namespace gnomon
