#include "vrml/polygons.hpp"

#include <glm/geometric.hpp>
#include <unordered_map>

namespace gnomon::vrml {

std::vector<Run> splitRuns(std::span<const std::int32_t> indices) {
    constexpr std::size_t kIndicesPerTriangle = 4;
    std::vector<Run> runs;
    runs.reserve(indices.size() / kIndicesPerTriangle + 1);
    std::uint32_t begin = 0;
    for (std::uint32_t corner = 0; corner <= indices.size(); ++corner) {
        if (corner < indices.size() && indices[corner] >= 0) continue;
        if (corner > begin) runs.push_back({begin, corner});
        begin = corner + 1;
    }
    return runs;
}

glm::dvec3 Polygons::normal(const Run& face) const {
    const glm::dvec3 origin = point(face.begin);
    glm::dvec3 area(0.0);
    for (std::uint32_t corner = face.begin + 1; corner + 1 < face.end; ++corner) {
        area += glm::cross(glm::dvec3(point(corner)) - origin, glm::dvec3(point(corner + 1)) - origin);
    }
    return glm::dot(area, area) > 0.0 ? glm::normalize(area) : glm::dvec3(0.0);
}

PointSlots::PointSlots(const Polygons& polygons) : indices_(polygons.indices), count_(polygons.points.size() / 3) {
    constexpr std::size_t kMostSlotsPerCorner = 16;
    if (count_ <= kMostSlotsPerCorner * indices_.size()) return;
    std::unordered_map<std::int32_t, std::int32_t> slots;
    for (const std::int32_t index : indices_) {
        renumbered_.push_back(slots.try_emplace(index, std::int32_t(slots.size())).first->second);
    }
    count_ = slots.size();
}

} // namespace gnomon::vrml
