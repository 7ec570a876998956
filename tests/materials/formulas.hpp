#pragma once
#include <gnomon/material.hpp>

namespace gnomon::test {

/// Unit vectors at a point on a surface.
struct Directions {
    glm::dvec3 toLight;
    glm::dvec3 toEye;
    glm::dvec3 normal{0.0, 1.0, 0.0};
    glm::dvec3 coatNormal{0.0, 1.0, 0.0};
};

/// The radiance of an untextured material under 1 lux, as appendix B of glTF 2.0 and the KHR_materials_
/// specifications give it. It leaves out emission, and the picture behind glass.
glm::dvec3 specifiedRadiance(const Material& material, const Directions& directions);

} // namespace gnomon::test
