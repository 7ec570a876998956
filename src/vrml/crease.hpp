#pragma once
#include "vrml/polygons.hpp"

namespace gnomon::vrml {

/// For each corner, the mean normal of the faces at its point that are within a crease angle of its own.
/// Takes time in proportion to the corners.
class CreaseNormals {
public:
    CreaseNormals(const Polygons& polygons, const PointSlots& slots, double creaseAngle);

    /// True if no point has more than one normal.
    [[nodiscard]] bool smooth() const { return ofCorner_.empty(); }
    [[nodiscard]] const glm::vec3& operator[](std::uint32_t corner) const {
        return normals_[smooth() || ofCorner_[corner] == 0 ? (*slots_)[corner] : ofCorner_[corner]];
    }

private:
    void splitCreases(const Polygons& polygons, std::span<const glm::vec3> faceNormals,
                      const std::vector<bool>& creased, float leastCosine);

    const PointSlots* slots_;
    std::vector<glm::vec3> normals_;      ///< One for each slot, and then those of corners at creases.
    std::vector<std::uint32_t> ofCorner_; ///< 0 takes the slot's.
};

} // namespace gnomon::vrml
