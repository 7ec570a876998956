#include "vrml/placement.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <utility>

namespace gnomon::vrml {
namespace {

constexpr glm::dvec3 kOrigin(0.0);

void invertRotations(Track& track) {
    for (std::size_t w = 3; w < track.values.size(); w += 4) track.values[w] = -track.values[w];
}

/// T * C * R * SR * S * -SR * -C, as a chain of nodes that each animate on their own.
NodeId placeAnimated(const Node& node, NodeId outer, Stage& stage) {
    const auto drive = [&](std::string_view field, NodeId target, Property property,
                           const Timeline::Conversion& convert = {}) {
        stage.timeline.drive(node, field, {.node = target, .property = property}, convert);
    };
    const glm::dvec3 center = node.vec3("center");
    const glm::dquat axes = node.rotation("scaleOrientation");
    const bool centered = center != kOrigin || stage.timeline.motion(node, "center") != nullptr;
    const bool oriented = axes != Transform{}.rotation || stage.timeline.motion(node, "scaleOrientation") != nullptr;

    NodeId inner = outer;
    Transform local{node.vec3("translation")};
    const auto descend = [&](const Transform& next) {
        stage.scene.setTransform(inner, std::exchange(local, next));
        inner = stage.scene.addNode(next, inner);
    };
    drive("translation", inner, Property::translation);
    if (centered) {
        descend({center});
        drive("center", inner, Property::translation);
    }
    local.rotation = node.rotation("rotation");
    drive("rotation", inner, Property::rotation);
    if (oriented) {
        descend({.rotation = axes});
        drive("scaleOrientation", inner, Property::rotation);
    }
    local.scale = node.vec3("scale");
    drive("scale", inner, Property::scale);
    if (oriented) {
        descend({.rotation = glm::conjugate(axes)});
        drive("scaleOrientation", inner, Property::rotation, invertRotations);
    }
    if (centered) {
        descend({-center});
        drive("center", inner, Property::translation, linearMap(-1.0));
    }
    stage.scene.setTransform(inner, local);
    return inner;
}

} // namespace

glm::dquat turnBetween(const glm::dvec3& from, const glm::dvec3& to) {
    const glm::dvec3 axis = glm::cross(from, to);
    const double angle = std::atan2(glm::length(axis), glm::dot(from, to));
    // Callers start from the Y or Z axis, so X serves for a half turn.
    return quaternion({axis == kOrigin && to != kOrigin ? glm::dvec3(1.0, 0.0, 0.0) : axis, angle});
}

glm::dmat4 transformMatrix(const Node& transform, std::string_view scaleField) {
    const glm::dvec3 center = transform.vec3("center");
    const glm::dquat axes = transform.rotation("scaleOrientation");
    const Transform outer{transform.vec3("translation") + center, transform.rotation("rotation") * axes,
                          transform.vec3(scaleField)};
    return outer.matrix() * Transform{.rotation = glm::conjugate(axes)}.matrix() * Transform{-center}.matrix();
}

// VRML lists the rows of a matrix for row vectors, which are the columns of ours.
glm::dmat4 givenMatrix(const Node& matrixTransform) {
    glm::dmat4 matrix(glm::make_mat4(matrixTransform.floats("matrix").data()));
    if (matrix[3][3] != 0.0) matrix /= matrix[3][3];
    for (int column = 0; column < 4; ++column) matrix[column][3] = column == 3 ? 1.0 : 0.0;
    return matrix;
}

NodeId placeTransform(const Node& transform, NodeId outer, Stage& stage) {
    if (stage.timeline.keyCount(&transform) > 0) return placeAnimated(transform, outer, stage);
    const glm::dvec3 scale = transform.vec3("scale");
    if (scale != glm::dvec3(scale.x) && transform.rotation("scaleOrientation") != Transform{}.rotation) {
        stage.scene.setMatrix(outer, transformMatrix(transform, "scale"));
    } else {
        const glm::dvec3 center = transform.vec3("center");
        const glm::dquat rotation = transform.rotation("rotation");
        stage.scene.setTransform(
            outer, {transform.vec3("translation") + center - rotation * (scale * center), rotation, scale});
    }
    return outer;
}

double worldScale(const Scene& scene, NodeId node) {
    const double scale = std::cbrt(std::abs(glm::determinant(glm::dmat3(scene.worldMatrix(node)))));
    return std::isnormal(float(scale * scale)) ? scale : 1.0;
}

} // namespace gnomon::vrml
