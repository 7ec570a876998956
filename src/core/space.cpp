#include <glm/gtc/quaternion.hpp>
#include <gnomon/bounds.hpp>
#include <gnomon/camera.hpp>
#include <gnomon/transform.hpp>

namespace gnomon {

glm::dmat4 Transform::matrix() const {
    const glm::dmat3 axes = glm::mat3_cast(rotation);
    return {glm::dvec4(axes[0] * scale.x, 0.0), glm::dvec4(axes[1] * scale.y, 0.0), glm::dvec4(axes[2] * scale.z, 0.0),
            glm::dvec4(translation, 1.0)};
}

Transform lookAt(const glm::dvec3& eye, const glm::dvec3& target, const glm::dvec3& up) {
    if (eye == target) return {.translation = eye};
    const glm::dvec3 forward = glm::normalize(target - eye);
    const bool alongUp = glm::length(glm::cross(forward, up)) < 1e-9;
    const glm::dvec3 otherUp = std::abs(forward.z) < 0.9 ? glm::dvec3(0.0, 0.0, -1.0) : glm::dvec3(0.0, 1.0, 0.0);
    const glm::dvec3 right = glm::normalize(glm::cross(forward, alongUp ? otherUp : up));
    return {.translation = eye, .rotation = glm::quat_cast(glm::dmat3(right, glm::cross(right, forward), -forward))};
}

Bounds Bounds::transformed(const glm::dmat4& matrix) const {
    if (empty()) return {};
    const glm::dvec3 half = 0.5 * (max - min);
    const glm::dvec3 middle(matrix * glm::dvec4(center(), 1.0));
    const glm::dvec3 reach(glm::abs(matrix[0]) * half.x + glm::abs(matrix[1]) * half.y + glm::abs(matrix[2]) * half.z);
    return {middle - reach, middle + reach};
}

glm::dvec2 halfExtent(const Camera& camera, glm::ivec2 size) {
    const double shape = camera.pixelAspect * size.x / size.y;
    const double stated = camera.fitShorterSide ? 1.0 : camera.aspect;
    const double height =
        (camera.orthographic ? camera.halfHeight : std::tan(0.5 * camera.yfov)) * std::max(1.0, stated / shape);
    return {height * shape, height};
}

Camera pinholeCamera(glm::dvec2 focal, glm::dvec2 center, glm::ivec2 size) {
    return {.yfov = 2.0 * std::atan(0.5 * size.y / focal.y),
            .shift = {2.0 * center.x / size.x - 1.0, 1.0 - 2.0 * center.y / size.y},
            .pixelAspect = focal.y / focal.x};
}

} // namespace gnomon
