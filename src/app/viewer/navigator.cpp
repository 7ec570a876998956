#include "app/viewer/navigator.hpp"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <gnomon/error.hpp>
#include <numbers>

namespace gnomon::app {
namespace {

/// Radians. Short of straight up or down, where the horizon would be lost.
constexpr double kSteepest = 1.569;
/// In scene radii: how near to a surface, and how far from it, zooming may go.
constexpr Interval kZoomReach{1e-7, 1e4};
constexpr Interval kFovDegrees{0.001, 179.0};

double fovOf(double tangent) {
    return std::clamp(glm::degrees(2.0 * std::atan(tangent)), kFovDegrees.min, kFovDegrees.max);
}

double tangentOf(double fov) {
    return std::tan(0.5 * glm::radians(fov));
}

/// What outlasts a change of camera.
ViewOptions clipPlanesOf(const ViewOptions& options) {
    return {.near = options.near, .far = options.far};
}

} // namespace

void Navigator::show(ViewOptions options) {
    options.size = size_;
    shot_ = Shot(*scene_, options, up_);
    shotTime_ = scene_->time();
    options_ = std::move(options);
}

void Navigator::showCamera(std::size_t index) {
    ViewOptions options = clipPlanesOf(options_);
    options.camera = std::to_string(index);
    show(options);
}

void Navigator::refresh() {
    if (!shot_) return;
    try {
        show(options_);
    } catch (const UsageError&) {
        show(clipPlanesOf(options_)); // The camera is no longer in the file.
    }
}

void Navigator::reshape(glm::ivec2 size, UpAxis up) {
    if (size == size_ && up == up_) return;
    size_ = size;
    up_ = up;
    refresh();
}

void Navigator::frame(NodeId subject) {
    takeOver();
    const Bounds bounds = scene_->bounds(subject);
    if (bounds.radius() == 0.0) {
        if (subject) shift(glm::dvec3(scene_->worldMatrix(subject)[3]) - rig_.target);
        return;
    }
    const glm::dvec3 back = glm::normalize(rig_.eye - rig_.target);
    const Framing framing{.azimuth = glm::degrees(std::atan2(back.x, up_ == UpAxis::y ? back.z : -back.y)),
                          .elevation = glm::degrees(std::asin(std::clamp(glm::dot(back, up()), -1.0, 1.0))),
                          .fov = rig_.orthographic ? Framing{}.fov : rig_.fov,
                          .orthographic = rig_.orthographic,
                          .up = up_,
                          .subject = subject};
    const Viewport framed{frameScene(*scene_, size_, framing), size_};
    steerFrom(framed.view, std::max(framed.depthOf(bounds.center()), 0.1 * bounds.radius()));
}

void Navigator::orbit(glm::dvec2 pixels) {
    takeOver();
    rig_.eye = rig_.target + swung(pixels * (std::numbers::pi / size_.y));
}

void Navigator::look(glm::dvec2 pixels) {
    takeOver();
    rig_.target = rig_.eye - swung(pixels * (2.0 * glm::radians(rig_.fov) / size_.y));
}

void Navigator::pan(glm::dvec2 pixels, double depth) {
    takeOver();
    const Viewport port = viewport();
    shift(port.rayThrough({0.0, 0.0}).at(depth) - port.rayThrough(pixels).at(depth));
}

void Navigator::zoom(glm::dvec2 pixel, double factor) {
    takeOver();
    const double depth = depthUnder(pixel);
    const glm::dvec3 point = viewport().rayThrough(pixel).at(depth);
    if (rig_.orthographic) {
        rig_.fov = fovOf(tangentOf(rig_.fov) / factor);
    } else {
        const double nearer = std::clamp(depth / factor, kZoomReach.min * sceneRadius_, kZoomReach.max * sceneRadius_);
        const glm::dvec3 forward = glm::normalize(rig_.target - rig_.eye);
        rig_.eye = point + (rig_.eye - point) * (nearer / depth);
        rig_.target = rig_.eye + nearer * forward;
    }
    const Viewport port = viewport();
    shift(point - port.rayThrough(pixel).at(port.depthOf(point)));
}

void Navigator::fly(const glm::dvec3& steps) {
    takeOver();
    const glm::dmat4 pose = viewport().view.pose;
    shift(0.5 * rig_.distance() * (steps.x * glm::dvec3(pose[0]) + steps.y * up() + steps.z * glm::dvec3(pose[2])));
}

Viewport Navigator::viewport() const {
    if (shot_) return {shot_->view(*scene_), size_};
    const Rig rig = rounded();
    const Camera lens{.orthographic = rig.orthographic,
                      .yfov = glm::radians(rig.fov),
                      .halfHeight = rig.distance() * tangentOf(rig.fov),
                      .near = options_.near.value_or(0.0),
                      .far = options_.far.value_or(0.0)};
    return {{lookAt(rig.eye, rig.target, up()).matrix(), lens}, size_};
}

double Navigator::depthUnder(glm::dvec2 pixel) const {
    const std::optional<Hit> hit = pick(*scene_, viewport().rayThrough(pixel));
    return hit ? hit->depth : pivotDepth();
}

ViewOptions Navigator::options() {
    // A fit depends on the pose of the scene, which has moved on.
    const bool fitted = shot_ && !cameraNode() && !options_.pose;
    if (fitted && shotTime_ != scene_->time()) takeOver();
    if (shot_) return options_;
    const Rig rig = rounded();
    ViewOptions options = clipPlanesOf(options_);
    options.size = size_;
    options.orthographic = rig.orthographic;
    options.eye = rig.eye;
    options.target = rig.target;
    options.fov = rig.fov;
    return options;
}

/// A fitted view turns about the middle of the scene. Any other turns about what it is looking at, or about a nearer
/// point if that is a wall behind the middle.
void Navigator::takeOver() {
    if (!shot_) return;
    double distance = pivotDepth();
    if ((cameraNode() || options_.pose) && !options_.target) {
        const double seen = depthUnder(0.5 * glm::dvec2(size_));
        distance = std::clamp(distance, 0.5 * seen, seen);
    }
    steerFrom(viewport().view, distance);
}

void Navigator::steerFrom(const View& view, double distance) {
    const double radius = scene_->bounds().radius();
    sceneRadius_ = radius > 0.0 ? radius : 1.0;
    const double height = halfExtent(view.camera, size_).y;
    const glm::dvec3 eye(view.pose[3]);
    rig_ = {.eye = eye,
            .target = eye - distance * glm::dvec3(view.pose[2]),
            .fov = fovOf(view.camera.orthographic ? height / distance : height),
            .orthographic = view.camera.orthographic};
    // Seen from straight above or below, only a slight tilt says which way the picture's top is.
    const double rise = glm::dot(glm::dvec3(view.pose[2]), up());
    if (std::abs(rise) > std::sin(kSteepest)) rig_.eye -= 0.002 * rise * distance * glm::dvec3(view.pose[1]);
    shot_.reset();
}

void Navigator::shift(const glm::dvec3& offset) {
    rig_.eye += offset;
    rig_.target += offset;
}

/// To a few decimals, well below a pixel, so that a command line can give the same numbers exactly.
Navigator::Rig Navigator::rounded() const {
    const double span = rig_.distance() * std::min(tangentOf(rig_.fov), 1.0);
    const double scale = std::pow(10.0, std::clamp(5.0 - std::floor(std::log10(span)), 0.0, 20.0));
    return {glm::round(rig_.eye * scale) / scale + 0.0, glm::round(rig_.target * scale) / scale + 0.0,
            std::round(rig_.fov * 1e5) / 1e5, rig_.orthographic};
}

double Navigator::pivotDepth() const {
    if (!shot_) return rig_.distance();
    const Bounds bounds = scene_->bounds();
    if (bounds.radius() == 0.0) return 1.0;
    const double depth = viewport().depthOf(options_.target.value_or(bounds.center()));
    return depth > 0.0 ? depth : bounds.radius();
}

/// The offset from the target to the eye, after turning it about the up axis and raising it.
glm::dvec3 Navigator::swung(glm::dvec2 radians) const {
    const glm::dvec3 right = lookAt(rig_.eye, rig_.target, up()).matrix()[0];
    const glm::dvec3 level = glm::angleAxis(-radians.x, up()) * glm::cross(right, up());
    const double rise = std::clamp(glm::dot(rig_.eye - rig_.target, up()) / rig_.distance(), -1.0, 1.0);
    const double elevation = std::clamp(std::asin(rise) + radians.y, -kSteepest, kSteepest);
    return rig_.distance() * (std::cos(elevation) * level + std::sin(elevation) * up());
}

} // namespace gnomon::app
