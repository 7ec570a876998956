#pragma once
#include "plan/box_tree.hpp"

#include <glm/mat3x3.hpp>
#include <gnomon/camera.hpp>

namespace gnomon {

/// One frame's camera. "Depth" is metres along its axis. Pixels count from the bottom left.
struct Eye {
    /// Throws `UsageError` if the view or the size is degenerate. `jitter` moves the samples, in pixels.
    Eye(const View& view, glm::ivec2 pixels, glm::dvec2 jitter = glm::dvec2(0.0));

    glm::dvec3 position;
    glm::dmat3 axes; ///< World from view.
    bool orthographic;
    glm::ivec2 size;
    glm::dvec2 corner;    ///< The picture's bottom left: tangents, or metres if orthographic.
    glm::dvec2 pixelStep; ///< From one pixel to the next, in the same units.
    double near;          ///< Depths that are drawn. Culling tightens them.
    double far;           ///< May be infinite.

    [[nodiscard]] Volume volume() const;
    /// Metres that a pixel spans at `depth`.
    [[nodiscard]] double pixelSize(double depth) const { return pixelStep.y * (orthographic ? 1.0 : depth); }
    /// The greatest ratio of distance to depth in the picture.
    [[nodiscard]] double cornerStretch() const;
    /// From eye-relative world space. The depth buffer gets 1 at `near` and 0 at `far`.
    [[nodiscard]] glm::mat4 clipFromRelative(bool clipControl) const;
    /// Depth is (x + y d) / (z + w d) for the depth buffer's d.
    [[nodiscard]] glm::vec4 depthDecoding() const;
};

} // namespace gnomon
