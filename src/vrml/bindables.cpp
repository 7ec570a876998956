#include "vrml/bindables.hpp"

#include "vrml/node_types.hpp"
#include "vrml/placement.hpp"

#include <algorithm>
#include <numbers>

namespace gnomon::vrml {
namespace {

Camera lensOf(const Node& viewpoint) {
    Camera camera{.fitShorterSide = true};
    if (viewpoint.kind() == Kind::orthoViewpoint) {
        const std::span<const float> window = viewpoint.floats("fieldOfView");
        camera.orthographic = true;
        if (window.size() == 4 && window[3] > window[1]) camera.halfHeight = 0.5 * (double(window[3]) - window[1]);
    } else {
        const double angle = viewpoint.number("fieldOfView");
        camera.yfov = angle > 0.0 && angle < std::numbers::pi ? angle : defaultNode("Viewpoint").number("fieldOfView");
    }
    return camera;
}

void placeViewpoint(const Node& viewpoint, NodeId holder, double visibilityLimit, Stage& stage) {
    Camera camera = lensOf(viewpoint);
    if (visibilityLimit > 0.0) camera.far = visibilityLimit * worldScale(stage.scene, holder);
    stage.scene.setTransform(holder, {viewpoint.vec3("position"), viewpoint.rotation("orientation")});
    stage.scene.setCamera(holder, camera);
    const std::string_view description = viewpoint.string("description");
    if (!description.empty() && description.size() <= kLongestName)
        stage.scene.setName(holder, std::string(description));
    stage.timeline.drive(viewpoint, "position", {.node = holder, .property = Property::translation});
    stage.timeline.drive(viewpoint, "orientation", {.node = holder, .property = Property::rotation});
    stage.timeline.drive(viewpoint, "fieldOfView", {.node = holder, .property = Property::cameraYfov});
}

/// Keeps one more colour than angles, and angles that never decrease.
void readGradient(std::span<const float> rgb, std::span<const float> radians, std::vector<glm::vec3>& colors,
                  std::vector<float>& angles) {
    for (std::size_t i = 0; i < std::min(rgb.size() / 3, radians.size() + 1); ++i) {
        colors.push_back(glm::clamp(vec3At(rgb, i), 0.0f, 1.0f));
        if (i > 0) angles.push_back(std::max(radians[i - 1], angles.empty() ? 0.0f : angles.back()));
    }
}

Backdrop backdropOf(const Node& node, Pictures& pictures) {
    Backdrop backdrop;
    readGradient(node.floats("skyColor"), node.floats("skyAngle"), backdrop.skyColors, backdrop.skyAngles);
    readGradient(node.floats("groundColor"), node.floats("groundAngle"), backdrop.groundColors, backdrop.groundAngles);
    if (backdrop.skyColors.empty()) backdrop.skyColors.emplace_back(0.0f);
    if (backdrop.groundAngles.empty()) backdrop.groundColors.clear();
    constexpr std::array kSides{"rightUrl", "leftUrl", "topUrl", "bottomUrl", "backUrl", "frontUrl"};
    for (std::size_t side = 0; side < kSides.size(); ++side) {
        if (const Picture* picture = pictures.fromUrls(node.value(kSides[side])))
            backdrop.panorama[side] = picture->image;
    }
    return backdrop;
}

} // namespace

void Bindables::add(const Node& node, NodeId holder, bool inlined) {
    if (node.kind() == Kind::viewpoint || node.kind() == Kind::orthoViewpoint) {
        (inlined ? inlinedViewpoints_ : viewpoints_).push_back({&node, holder});
        return;
    }
    Placed* first = &navigation_;
    if (node.kind() == Kind::background) first = &background_;
    if (node.kind() == Kind::fog) first = &fog_;
    if (!inlined && first->node == nullptr) *first = {&node, holder};
}

void Bindables::bind(Stage& stage, Pictures& pictures) const {
    const Node& navigation = navigation_.node != nullptr ? *navigation_.node : defaultNode("NavigationInfo");
    // A scene opens at its first camera, which must not be an Inline's.
    if (!viewpoints_.empty()) {
        for (const auto* list : {&viewpoints_, &inlinedViewpoints_}) {
            for (const auto& [node, holder] : *list)
                placeViewpoint(*node, holder, navigation.number("visibilityLimit"), stage);
        }
    }

    Atmosphere atmosphere{.headlight = navigation.flag("headlight")};
    if (const Node* fog = fog_.node) {
        const double range = fog->number("visibilityRange") * worldScale(stage.scene, fog_.holder);
        atmosphere.fog = {fog->color("color"), float(range), fog->string("fogType") == "EXPONENTIAL"};
    }
    if (background_.node != nullptr) atmosphere.backdrop = backdropOf(*background_.node, pictures);
    stage.scene.setAtmosphere(background_.node != nullptr ? background_.holder : stage.root, std::move(atmosphere));
}

} // namespace gnomon::vrml
