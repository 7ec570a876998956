#include "vrml/crease.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <map>
#include <numbers>
#include <numeric>

namespace gnomon::vrml {
namespace {

// Below this, the normals that were added up have cancelled out.
constexpr float kLeastSquaredSum = 1e-8f;

/// Calls `visit(face, corner)`.
template <class Visit> void forEachCorner(const Polygons& polygons, Visit visit) {
    for (std::uint32_t face = 0; face < polygons.faces.size(); ++face) {
        const Run run = polygons.faces[face];
        for (std::uint32_t corner = run.begin; corner < run.end; ++corner) visit(face, corner);
    }
}

struct FaceCorner {
    std::uint32_t face;
    std::uint32_t corner;
};

/// Corners, sorted by point.
struct Fans {
    std::vector<std::uint32_t> ends;
    std::vector<FaceCorner> corners;
};

Fans fansOf(const Polygons& polygons, const PointSlots& slots, const std::vector<bool>& wanted) {
    Fans fans{std::vector<std::uint32_t>(slots.count() + 1)};
    forEachCorner(polygons, [&](std::uint32_t /*face*/, std::uint32_t corner) {
        if (wanted[slots[corner]]) ++fans.ends[slots[corner] + 1];
    });
    std::partial_sum(fans.ends.begin(), fans.ends.end(), fans.ends.begin());
    fans.corners.resize(fans.ends.back());
    forEachCorner(polygons, [&](std::uint32_t face, std::uint32_t corner) {
        if (wanted[slots[corner]]) fans.corners[fans.ends[slots[corner]]++] = {face, corner};
    });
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
    if (glm::dot(sum, sum) > kLeastSquaredSum) return glm::normalize(sum);
    return own == glm::vec3(0.0f) ? glm::vec3(0.0f, 0.0f, 1.0f) : own;
}

} // namespace

// Faces that are all within half the angle of their mean are within the angle of each other. That settles most points
// without listing their faces.
CreaseNormals::CreaseNormals(const Polygons& polygons, const PointSlots& slots, double creaseAngle)
    : slots_(&slots), normals_(slots.count(), glm::vec3(0.0f)) {
    std::vector<glm::vec3> faceNormals(polygons.faces.size());
    std::ranges::transform(polygons.faces, faceNormals.begin(), [&](const Run& face) { return polygons.normal(face); });
    forEachCorner(polygons,
                  [&](std::uint32_t face, std::uint32_t corner) { normals_[slots[corner]] += faceNormals[face]; });
    for (glm::vec3& sum : normals_) sum = glm::dot(sum, sum) > kLeastSquaredSum ? glm::normalize(sum) : glm::vec3(0.0f);

    const double angle = std::min(creaseAngle, std::numbers::pi);
    const auto leastCosineToMean = float(std::cos(0.5 * angle));
    std::vector<bool> creased(slots.count());
    bool anyCreased = false;
    forEachCorner(polygons, [&](std::uint32_t face, std::uint32_t corner) {
        if (glm::dot(faceNormals[face], normals_[slots[corner]]) > leastCosineToMean) return;
        creased[slots[corner]] = true;
        anyCreased = true;
    });
    if (anyCreased)
        splitCreases(polygons, faceNormals, creased, angle < std::numbers::pi ? float(std::cos(angle)) : -2.0f);
}

void CreaseNormals::splitCreases(const Polygons& polygons, std::span<const glm::vec3> faceNormals,
                                 const std::vector<bool>& creased, float leastCosine) {
    constexpr std::size_t kLargestExactFan = 128;
    const Fans fans = fansOf(polygons, *slots_, creased);
    ofCorner_.resize(polygons.indices.size());
    normals_.reserve(normals_.size() + fans.corners.size());
    std::vector<Cluster> clusters;
    std::uint32_t begin = 0;
    for (const std::uint32_t end : fans.ends) {
        const auto fan = std::span(fans.corners).subspan(begin, end - begin);
        begin = end;
        clusters.clear();
        for (const FaceCorner& at : fan) clusters.push_back({faceNormals[at.face], faceNormals[at.face]});
        if (clusters.size() > kLargestExactFan) mergeNearby(clusters);
        for (const FaceCorner& at : fan) {
            ofCorner_[at.corner] = std::uint32_t(normals_.size());
            normals_.push_back(smoothed(faceNormals[at.face], clusters, leastCosine));
        }
    }
}

} // namespace gnomon::vrml
