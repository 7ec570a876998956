#include "scene/outline.hpp"
#include "scene/scene_state.hpp"
#include "scene/valid.hpp"

#include <gnomon/error.hpp>

namespace gnomon {

View frameScene(const Scene& scene, glm::ivec2 size, const Framing& framing) {
    requireFinite("the framing", framing.azimuth, framing.elevation, framing.margin, framing.fov);
    if (size.x <= 0 || size.y <= 0) throw UsageError("a picture's width and height must be positive");
    if (framing.margin >= 0.5) throw UsageError("the margin must be less than half of the picture");
    if (framing.fov <= 0.0 || framing.fov >= 180.0) throw UsageError("the field of view must be from 0 to 180 degrees");
    const WithoutViewer unviewed(scene);
    return frameOutline(Survey(scene, framing.subject), double(size.x) / size.y, framing);
}

View defaultView(const Scene& scene, glm::ivec2 size, const Framing& framing) {
    const NodeId camera = SceneState::of(scene).cameras.first();
    return camera ? scene.view(camera) : frameScene(scene, size, framing);
}

} // namespace gnomon
