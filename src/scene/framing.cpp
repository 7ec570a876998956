#include "scene/outline.hpp"
#include "scene/ray_grid.hpp"
#include "scene/scene_state.hpp"
#include "scene/valid.hpp"

#include <algorithm>
#include <gnomon/error.hpp>

namespace gnomon {
namespace {

bool showsTriangles(const Survey& survey, const View& view, glm::ivec2 size) {
    const glm::dvec2 shape = glm::dvec2(size) / double(std::max(size.x, size.y));
    RayGrid grid(view, glm::ivec2(glm::ceil(32.0 * shape)), RayGrid::Sides::shown);
    grid.cast(survey.shapes(), [](const PlacedShape&) { return true; });
    return std::ranges::any_of(grid.hits(), &RayHit::found);
}

} // namespace

View frameScene(const Scene& scene, glm::ivec2 size, const Framing& framing) {
    requireFinite("the framing", framing.azimuth, framing.elevation, framing.margin, framing.fov);
    if (size.x <= 0 || size.y <= 0) throw UsageError("a picture's width and height must be positive");
    if (framing.margin >= 0.5) throw UsageError("the margin must be less than half of the picture");
    if (framing.fov <= 0.0 || framing.fov >= 180.0) throw UsageError("the field of view must be from 0 to 180 degrees");
    const WithoutViewer unviewed(scene);
    const Survey survey(scene, framing.subject);
    const double shape = double(size.x) / size.y;
    const View view = frameOutline(survey, shape, framing);
    const bool anglesChosen = framing.azimuth != Framing{}.azimuth || framing.elevation != Framing{}.elevation;
    if (anglesChosen || showsTriangles(survey, view, size)) return view;

    // A one-sided sheet that faces away would give an empty picture.
    Framing behind = framing;
    behind.azimuth += 180.0;
    for (const double side : {1.0, -1.0}) {
        behind.elevation = side * framing.elevation;
        const View other = frameOutline(survey, shape, behind);
        if (showsTriangles(survey, other, size)) return other;
    }
    return view;
}

View defaultView(const Scene& scene, glm::ivec2 size, const Framing& framing) {
    const NodeId camera = SceneState::of(scene).cameras.first();
    return camera ? scene.view(camera) : frameScene(scene, size, framing);
}

} // namespace gnomon
