#include "vrml/polygons.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <map>
#include <numbers>
#include <numeric>
#include <unordered_map>

namespace gnomon::vrml {
namespace {

struct FaceCorner {
    std::uint32_t face;
    std::uint32_t corner;
};

/// The corners of all faces, sorted by point.
struct Fans {
    std::vector<std::uint32_t> ends;
    std::vector<FaceCorner> corners;
};

Fans fansOf(const Polygons& polygons, const PointSlots& slots) {
    Fans fans{std::vector<std::uint32_t>(slots.count()), std::vector<FaceCorner>(polygons.indices.size())};
    for (const Run& face : polygons.faces) {
        for (std::uint32_t corner = face.begin; corner < face.end; ++corner) ++fans.ends[slots[corner]];
    }
    std::exclusive_scan(fans.ends.begin(), fans.ends.end(), fans.ends.begin(), 0U);
    for (std::uint32_t face = 0; face < polygons.faces.size(); ++face) {
        for (std::uint32_t corner = polygons.faces[face].begin; corner < polygons.faces[face].end; ++corner) {
            fans.corners[fans.ends[slots[corner]]++] = {face, corner};
        }
    }
    return fans;
}

/// Faces at one point that point the same way.
struct Cluster {
    glm::vec3 direction;
    glm::vec3 sum;
};

/// Merges normals a few degrees apart, which bounds the work at a point where thousands of faces meet.
void mergeNearby(std::vector<Cluster>& clusters) {
    constexpr float kCellsPerUnit = 8.0f;
    std::map<std::array<int, 3>, Cluster> cells;
    for (const Cluster& cluster : clusters) {
        if (cluster.sum == glm::vec3(0.0f)) continue;
        const glm::ivec3 cell(glm::round(cluster.direction * kCellsPerUnit));
        cells.try_emplace({cell.x, cell.y, cell.z}, Cluster{{}, glm::vec3(0.0f)}).first->second.sum += cluster.sum;
    }
    clusters.clear();
    for (const auto& [cell, cluster] : cells) clusters.push_back({glm::normalize(cluster.sum), cluster.sum});
}

glm::vec3 smoothed(const glm::vec3& own, std::span<const Cluster> clusters, float leastCosine) {
    glm::vec3 sum(0.0f);
    for (const Cluster& other : clusters)
        sum += glm::dot(own, other.direction) >= leastCosine ? other.sum : glm::vec3(0.0f);
    if (glm::dot(sum, sum) > 1e-8f) return glm::normalize(sum);
    return own == glm::vec3(0.0f) ? glm::vec3(0.0f, 0.0f, 1.0f) : own;
}

} // namespace

std::vector<Run> splitRuns(std::span<const std::int32_t> indices) {
    std::vector<Run> runs;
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

std::vector<glm::vec3> creaseNormals(const Polygons& polygons, const PointSlots& slots, double creaseAngle) {
    constexpr std::size_t kLargestExactFan = 128;
    const float leastCosine = creaseAngle >= std::numbers::pi ? -2.0f : float(std::cos(creaseAngle));
    std::vector<glm::vec3> faceNormals;
    faceNormals.reserve(polygons.faces.size());
    for (const Run& face : polygons.faces) faceNormals.emplace_back(polygons.normal(face));

    const Fans fans = fansOf(polygons, slots);
    std::vector<glm::vec3> normals(polygons.indices.size());
    std::vector<Cluster> clusters;
    std::uint32_t begin = 0;
    for (const std::uint32_t end : fans.ends) {
        const auto fan = std::span(fans.corners).subspan(begin, end - begin);
        begin = end;
        clusters.clear();
        for (const FaceCorner& at : fan) clusters.push_back({faceNormals[at.face], faceNormals[at.face]});
        if (clusters.size() > kLargestExactFan) mergeNearby(clusters);
        for (const FaceCorner& at : fan) normals[at.corner] = smoothed(faceNormals[at.face], clusters, leastCosine);
    }
    return normals;
}

} // namespace gnomon::vrml
