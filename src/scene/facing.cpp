#include "scene/facing.hpp"

#include "scene/axes.hpp"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

namespace gnomon {

glm::dmat3 billboardTurn(const Billboard& billboard, const glm::dmat4& worldFromNode,
                         const glm::dmat4& worldFromCamera) {
    const glm::dmat3 nodeFromWorld = glm::inverse(glm::dmat3(worldFromNode));
    const auto toEye = direction(nodeFromWorld * glm::dvec3(worldFromCamera[3] - worldFromNode[3]));
    if (!toEye) return glm::dmat3(1.0);

    const auto axis = direction(billboard.axis);
    if (!axis) {
        const glm::dmat3 camera = nodeFromWorld * glm::dmat3(worldFromCamera);
        return rigidAxes({camera[0], camera[1], *toEye});
    }
    // Bring +Z into the plane of the axis and the eye.
    const glm::dvec3 from = glm::cross(*axis, glm::dvec3(0.0, 0.0, 1.0));
    const glm::dvec3 to = glm::cross(*axis, *toEye);
    if (glm::length(from) * glm::length(to) < 1e-12) return glm::dmat3(1.0);
    return glm::mat3_cast(glm::angleAxis(std::atan2(glm::dot(glm::cross(from, to), *axis), glm::dot(from, to)), *axis));
}

std::size_t lodLevel(const Lod& lod, const glm::dmat4& worldFromNode, const glm::dvec3& eye) {
    const glm::dvec3 local = glm::inverse(glm::dmat3(worldFromNode)) * (eye - glm::dvec3(worldFromNode[3]));
    const double distance = glm::distance(local, lod.center);
    return std::size_t(std::ranges::find_if(lod.ranges, [&](double range) { return distance < range; }) -
                       lod.ranges.begin());
}

} // namespace gnomon
