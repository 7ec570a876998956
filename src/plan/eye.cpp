#include "plan/eye.hpp"

#include <glm/matrix.hpp>
#include <gnomon/error.hpp>

namespace gnomon {

Eye::Eye(const View& view, glm::ivec2 pixels, glm::dvec2 jitter)
    : position(view.pose[3]), axes(view.pose), orthographic(view.camera.orthographic), size(pixels),
      near(std::max(view.camera.near, 0.0)),
      far(view.camera.far > near ? view.camera.far : std::numeric_limits<double>::infinity()) {
    if (size.x <= 0 || size.y <= 0) throw UsageError("a picture must be at least one pixel wide and high");
    const glm::dvec2 half = halfExtent(view.camera, size);
    pixelStep = 2.0 * half / glm::dvec2(size);
    corner = -half * (1.0 + view.camera.shift) + jitter * pixelStep;
    for (int axis = 0; axis < 3; ++axis) axes[axis] = glm::normalize(axes[axis]);
    if (!(half.x > 0.0 && half.y > 0.0) || !std::isfinite(glm::length(corner) + glm::length(position)) ||
        !(std::abs(glm::determinant(axes)) > 0.5))
        throw UsageError("the view needs a finite pose and a field of view above zero");
}

Volume Eye::volume() const {
    const glm::dvec2 opposite = corner + pixelStep * glm::dvec2(size);
    const auto side = [this](double x, double y, double edge) {
        return orthographic ? glm::dvec4(x, y, 0.0, -edge) : glm::dvec4(x, y, edge, 0.0);
    };
    Volume result{{side(1, 0, corner.x), side(-1, 0, -opposite.x), side(0, 1, corner.y), side(0, -1, -opposite.y),
                   glm::dvec4(0, 0, -1, -near), std::isinf(far) ? glm::dvec4(0.0) : glm::dvec4(0, 0, 1, far)}};
    for (glm::dvec4& plane : result.planes) {
        const glm::dvec3 normal = axes * glm::dvec3(plane);
        plane = {normal, plane.w - glm::dot(normal, position)};
    }
    return result;
}

double Eye::cornerStretch() const {
    return glm::length(glm::dvec3(glm::max(glm::abs(corner), glm::abs(corner + pixelStep * glm::dvec2(size))), 1.0));
}

glm::mat4 Eye::clipFromRelative(bool clipControl) const {
    const glm::dvec2 half = 0.5 * pixelStep * glm::dvec2(size);
    const glm::dvec2 middle = corner + half;
    const glm::dvec4 w = orthographic ? glm::dvec4(0, 0, 0, 1) : glm::dvec4(0, 0, -1, 0);
    const glm::dvec4 depth = glm::dvec4(0, 0, 1, far) * (orthographic ? 1.0 : near) / (far - near);
    const glm::dmat4 rows((glm::dvec4(1, 0, 0, 0) - middle.x * w) / half.x,
                          (glm::dvec4(0, 1, 0, 0) - middle.y * w) / half.y, clipControl ? depth : 2.0 * depth - w, w);
    return glm::transpose(rows) * glm::dmat4(glm::transpose(axes));
}

glm::vec4 Eye::depthDecoding() const {
    return orthographic ? glm::dvec4(far, near - far, 1.0, 0.0) : glm::dvec4(near, 0.0, near / far, 1.0 - near / far);
}

} // namespace gnomon
