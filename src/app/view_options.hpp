#pragma once
#include "app/options.hpp"

#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace gnomon::app {

/// What the command line says of the picture's size and the camera. `Shot` applies it to a scene.
struct ViewOptions {
    std::optional<glm::ivec2> size;
    std::string camera; ///< An index, a name, "fit", or empty.
    std::optional<double> azimuth;
    std::optional<double> elevation;
    std::optional<double> margin;
    bool orthographic = false;
    std::optional<glm::dvec3> eye;
    std::optional<glm::dvec3> target;
    std::optional<double> fov;
    std::optional<glm::dmat4> pose;
    std::optional<glm::dvec4> intrinsics; ///< fx, fy, cx, cy.
    bool openCv = false;                  ///< `pose` and `intrinsics` follow OpenCV's conventions.
    std::optional<double> near;
    std::optional<double> far;

    void declare(Options& options);
    /// Throws `UsageError` if options contradict each other, and `LimitError` for too large a size.
    void check(std::uint64_t maxOutputPixels) const;
    /// True if an option makes sense only for a camera that is framed to fit.
    [[nodiscard]] bool steersFraming() const { return azimuth || elevation || margin; }
};

/// Throws `LimitError` if a picture of `size` has too many pixels.
void checkOutputSize(glm::ivec2 size, std::uint64_t maxOutputPixels);

} // namespace gnomon::app
