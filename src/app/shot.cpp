#include "app/shot.hpp"

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>
#include <gnomon/error.hpp>
#include <spdlog/fmt/fmt.h>

namespace gnomon::app {
namespace {

constexpr glm::ivec2 kDefaultSize{1280, 720};

NodeId findCamera(const Scene& scene, const std::string& wanted) {
    constexpr std::size_t kMostListed = 20;
    const std::vector<NodeId> cameras = scene.cameras();
    const std::vector<int> index = parseCounts(wanted);
    if (index.size() == 1 && std::size_t(index.front()) < cameras.size()) return cameras[std::size_t(index.front())];
    const auto named = std::ranges::find(cameras, wanted, [&](NodeId node) { return scene.name(node); });
    if (named != cameras.end()) return *named;

    std::string choices = "fit";
    for (std::size_t i = 0; i < std::min(cameras.size(), kMostListed); ++i) {
        choices += fmt::format(", {} \"{}\"", i, scene.name(cameras[i]));
    }
    throw UsageError(fmt::format("there is no camera \"{}\"; this scene takes {}{}", wanted, choices,
                                 cameras.size() > kMostListed ? ", ..." : ""));
}

NodeId chooseCamera(const Scene& scene, const ViewOptions& options) {
    if (options.camera == "fit") return {};
    if (!options.camera.empty()) return findCamera(scene, options.camera);
    if (options.steersFraming() || options.orthographic || options.eye || options.pose) return {};
    const std::vector<NodeId> cameras = scene.cameras();
    return cameras.empty() ? NodeId{} : cameras.front();
}

glm::ivec2 defaultSize(const Scene& scene, NodeId camera) {
    const double aspect = camera ? scene.camera(camera)->aspect : 0.0;
    if (aspect <= 0.0) return kDefaultSize;
    return {kDefaultSize.x, static_cast<int>(std::clamp(std::round(kDefaultSize.x / aspect), 1.0, 1e9))};
}

Framing framingOf(const ViewOptions& options, glm::ivec2 size, UpAxis up) {
    Framing framing{.orthographic = options.orthographic, .up = up};
    framing.azimuth = options.azimuth.value_or(framing.azimuth);
    framing.elevation = options.elevation.value_or(framing.elevation);
    framing.margin = options.margin.value_or(framing.margin);
    framing.fov = options.fov.value_or(framing.fov);
    if (options.intrinsics) framing.fov = glm::degrees(2.0 * std::atan(0.5 * size.y / options.intrinsics->y));
    return framing;
}

/// The nearest view that sees all that `views` do. They face one way, and differ in place and orthographic height.
/// `filled` is the share of the picture, across and up, that counts.
View enclosingView(std::span<const View> views, glm::ivec2 size, double filled) {
    View all = views.front();
    const glm::dmat3 axes(all.pose);
    const glm::dvec3 origin(all.pose[3]);
    const bool parallel = all.camera.orthographic;
    Bounds window; // Where their sides cross the plane of the first eye; z holds the eyes themselves.
    for (const View& view : views) {
        const glm::dvec3 eye = (glm::dvec3(view.pose[3]) - origin) * axes;
        const glm::dvec3 reach(halfExtent(view.camera, size) * filled * (parallel ? 1.0 : eye.z), 0.0);
        window.min = glm::min(window.min, eye - reach);
        window.max = glm::max(window.max, eye + reach);
    }
    const glm::dvec2 needed = 0.5 * glm::dvec2(window.max - window.min) / (halfExtent(all.camera, size) * filled);
    const double most = std::max(needed.x, needed.y);
    if (parallel) all.camera.halfHeight *= most;
    all.pose[3] = {origin + axes * glm::dvec3(glm::dvec2(window.center()), parallel ? window.max.z : most), 1.0};
    return all;
}

} // namespace

Shot::Shot(const Scene& scene, const ViewOptions& options, UpAxis up)
    : options_(options), node_(chooseCamera(scene, options)), size_(options.size.value_or(defaultSize(scene, node_))),
      framing_(framingOf(options, size_, up)), up_(up == UpAxis::y ? glm::dvec3(0, 1, 0) : glm::dvec3(0, 0, 1)) {
    const Bounds bounds = scene.bounds();
    pivot_ = options.target.value_or(bounds.empty() ? glm::dvec3(0.0) : bounds.center());
    if (node_) return;
    if (!options.eye && !options.pose) {
        fixed_ = frameScene(scene, size_, framing_);
        return;
    }
    const glm::dvec3 eye = options.eye ? *options.eye : glm::dvec3((*options.pose)[3]);
    const double yfov = glm::radians(framing_.fov);
    const double halfHeight = glm::distance(eye, pivot_) * std::tan(0.5 * yfov);
    fixed_.camera = {.orthographic = options.orthographic, .yfov = yfov, .halfHeight = halfHeight > 0 ? halfHeight : 1};
}

View Shot::view(const Scene& scene, double turn) const {
    View view = placed(node_ ? scene.view(node_) : fixed_);
    view.camera = lens(view.camera);
    return turned(view, turn);
}

void Shot::holdThrough(Scene& scene, std::span<const Moment> moments) {
    if (node_ || options_.eye || options_.pose || moments.empty()) return;
    std::vector<View> views;
    for (const Moment& moment : moments) {
        scene.setTime(moment.time);
        if (scene.bounds().empty()) continue;
        Framing framing = framing_;
        framing.azimuth += moment.turn;
        views.push_back(turned(frameScene(scene, size_, framing), -moment.turn));
    }
    if (!views.empty()) fixed_ = enclosingView(views, size_, 1.0 - 2.0 * framing_.margin);
}

View Shot::turned(View view, double degrees) const {
    if (degrees == 0.0) return view;
    const glm::dmat4 about = glm::rotate(glm::translate(glm::dmat4(1.0), pivot_), glm::radians(degrees), up_);
    view.pose = glm::translate(about, -pivot_) * view.pose;
    return view;
}

View Shot::placed(View view) const {
    if (options_.pose) {
        view.pose = options_.openCv ? glm::scale(*options_.pose, {1.0, -1.0, -1.0}) : *options_.pose;
    } else if (options_.eye || options_.target) {
        view.pose = lookAt(options_.eye.value_or(glm::dvec3(view.pose[3])), pivot_, up_).matrix();
    }
    return view;
}

Camera Shot::lens(Camera camera) const {
    const double near = options_.near.value_or(camera.near);
    const double far = options_.far.value_or(camera.far);
    if (const auto& k = options_.intrinsics) {
        camera = pinholeCamera({k->x, k->y}, glm::dvec2(k->z, k->w) + (options_.openCv ? 0.5 : 0.0), size_);
    } else if (options_.fov && node_) {
        camera = {.yfov = glm::radians(*options_.fov)};
    }
    camera.near = near;
    camera.far = far;
    return camera;
}

} // namespace gnomon::app
