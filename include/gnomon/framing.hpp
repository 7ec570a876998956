#pragma once
#include <gnomon/camera.hpp>
#include <gnomon/scene.hpp>
#include <gnomon/settings.hpp>

namespace gnomon {

/// Where to look from when there is no camera.
struct Framing {
    double azimuth = 35.0;     ///< Degrees about the up axis. 0 looks at the front; positive moves right.
    double elevation = 22.0;   ///< Degrees above the horizon.
    double margin = 0.05;      ///< Share of the picture left empty on each side.
    double fov = 35.0;         ///< Vertical, in degrees.
    bool orthographic = false; ///< Parallel rays.
    UpAxis up = UpAxis::y;     ///< Of the scene.
    NodeId subject{};          ///< What to frame. Null is everything.
};

/// A view in which the outline of the visible shapes fills a picture of `size` pixels.
View frameScene(const Scene& scene, glm::ivec2 size, const Framing& framing = {});

/// The scene's first camera, else `frameScene`.
View defaultView(const Scene& scene, glm::ivec2 size, const Framing& framing = {});

} // namespace gnomon
