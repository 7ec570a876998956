#pragma once
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>

namespace gnomon {

/// A lens. It looks along its node's -Z axis, with +Y up and +X to the right.
struct Camera {
    bool orthographic = false;   ///< Parallel rays.
    double yfov = 0.8;           ///< Perspective: the full vertical angle, in radians.
    double halfHeight = 1.0;     ///< Orthographic: metres.
    double aspect = 0.0;         ///< Width / height of a frame that stays wholly visible. 0 states none.
    bool fitShorterSide = false; ///< `yfov` spans the picture's shorter side, as in VRML.
    double near = 0.0;           ///< Metres. 0 follows the scene.
    double far = 0.0;            ///< Metres. 0 is no limit.
    glm::dvec2 shift{0.0};       ///< Where the axis meets the picture: -1 to 1, right and up from its middle.
    double pixelAspect = 1.0;    ///< A pixel's width / height in the scene: fy / fx.
    bool operator==(const Camera&) const = default;
};

/// Half the picture's width and height: tangents for a perspective lens, else metres.
glm::dvec2 halfExtent(const Camera& camera, glm::ivec2 size);

/// The lens of a pinhole camera. `focal` and `center` are in pixels, from the picture's top left corner,
/// so that the first pixel's centre is (0.5, 0.5).
Camera pinholeCamera(glm::dvec2 focal, glm::dvec2 center, glm::ivec2 size);

/// A camera in its place.
struct View {
    glm::dmat4 pose{1.0}; ///< World from camera, with no scale.
    Camera camera{};      ///< The lens.
    bool operator==(const View&) const = default;
};

} // namespace gnomon
