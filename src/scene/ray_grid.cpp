#include "scene/ray_grid.hpp"

#include <algorithm>
#include <glm/matrix.hpp>

namespace gnomon {
namespace {

/// The column of a point that is not in front of the eye.
constexpr std::int16_t kBehindEye = std::numeric_limits<std::int16_t>::min();

glm::dmat4 gridFromCamera(const Camera& camera, glm::ivec2 size) {
    const glm::dvec2 half = 0.5 * glm::dvec2(size);
    const glm::dvec2 scale = half / halfExtent(camera, size);
    const glm::dvec4 axis(half * (1.0 + camera.shift) - 0.5, 0.0, 1.0);
    const glm::dvec4 deeper(0.0, 0.0, 1.0, 0.0);
    return {{scale.x, 0.0, 0.0, 0.0},
            {0.0, scale.y, 0.0, 0.0},
            camera.orthographic ? -deeper : -deeper - axis,
            camera.orthographic ? axis : glm::dvec4(0.0)};
}

} // namespace

RayGrid::RayGrid(const View& view, glm::ivec2 size, Sides sides)
    : gridFromWorld_(gridFromCamera(view.camera, size) * glm::inverse(view.pose)), size_(size), near_(view.camera.near),
      sides_(sides), hits_(std::size_t(size.x) * std::size_t(size.y)) {}

// Cell n lies between rays n - 1 and n.
RayGrid::Cell RayGrid::cellOf(const glm::dvec4& projected) const {
    if (projected.z <= 0.0) return {kBehindEye, 0};
    return {glm::clamp(glm::dvec2(projected) / projected.w + 1.0, glm::dvec2(0.0), glm::dvec2(size_))};
}

RayGrid::Window RayGrid::windowOver(std::span<const Cell> corners) const {
    Cell low = corners[0];
    Cell high = low;
    for (const Cell& corner : corners) {
        low = glm::min(low, corner);
        high = glm::max(high, corner);
    }
    // What passes the eye's plane may show anywhere.
    if (low.x == kBehindEye) return {glm::ivec2(0), high.x == kBehindEye ? glm::ivec2(-1) : size_ - 1};
    return {low, glm::ivec2(high) - 1};
}

bool RayGrid::mayShow(const Bounds& box) const {
    std::array<Cell, 8> corners{};
    double nearest = std::numeric_limits<double>::infinity();
    for (int i = 0; i < 8; ++i) {
        const glm::dvec4 projected = gridFromWorld_ * glm::dvec4(box.corner(i), 1.0);
        corners[std::size_t(i)] = cellOf(projected);
        nearest = std::min(nearest, projected.z);
    }
    const Window window = windowOver(corners);
    for (int y = window.first.y; y <= window.last.y; ++y) {
        for (int x = window.first.x; x <= window.last.x; ++x) {
            if (nearest < hits_[std::size_t(y) * std::size_t(size_.x) + std::size_t(x)].depth) return true;
        }
    }
    return false;
}

void RayGrid::cast(std::span<const PlacedShape> shapes, bool (*wanted)(const PlacedShape&)) {
    // Near shapes go first, so that those they hide are never opened.
    std::vector<std::pair<double, const PlacedShape*>> inView;
    for (const PlacedShape& shape : shapes) {
        if (shape.mesh->topology != Topology::triangles || !wanted(shape) || !mayShow(shape.bounds)) continue;
        inView.emplace_back((gridFromWorld_ * glm::dvec4(shape.bounds.center(), 1.0)).z, &shape);
    }
    std::ranges::sort(inView);
    for (const auto& [depth, shape] : inView) {
        if (mayShow(shape->bounds)) castAt(*shape);
    }
}

void RayGrid::castAt(const PlacedShape& shape) {
    const glm::dmat4& world = *shape.worldFromMesh;
    const glm::dmat4 gridFromMesh = gridFromWorld_ * world;
    cells_.resize(shape.positions.size());
    std::ranges::transform(shape.positions, cells_.begin(),
                           [&](const glm::vec3& position) { return cellOf(gridFromMesh * glm::dvec4(position, 1.0)); });

    const bool mirrored = glm::determinant(glm::dmat3(world)) < 0.0;
    const bool twoSided = sides_ == Sides::both || shape.material->doubleSided;
    const std::vector<std::uint32_t>& indices = shape.mesh->indices;
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        const std::array cells{cells_[indices[i]], cells_[indices[i + 1]], cells_[indices[i + 2]]};
        if (cells[0].x == cells[1].x && cells[0].x == cells[2].x) continue;
        const Window window = windowOver(cells);
        if (window.first.y > window.last.y) continue;
        const auto corner = [&](std::size_t n) { return world * glm::dvec4(shape.positions[indices[i + n]], 1.0); };
        castAtTriangle({corner(0), corner(1), corner(2)}, window, mirrored, twoSided);
    }
}

// Edge functions in homogeneous coordinates need no clipping, and neighbours share theirs exactly.
void RayGrid::castAtTriangle(const glm::dmat3& corners, const Window& window, bool mirrored, bool twoSided) {
    glm::dmat3 flat;
    glm::dvec3 depths;
    for (int i = 0; i < 3; ++i) {
        const glm::dvec4 projected = gridFromWorld_ * glm::dvec4(corners[i], 1.0);
        flat[i] = {projected.x, projected.y, projected.w};
        depths[i] = projected.z;
    }
    glm::dmat3 edges(glm::cross(flat[1], flat[2]), glm::cross(flat[2], flat[0]), glm::cross(flat[0], flat[1]));
    const double winding = glm::dot(flat[0], edges[0]);
    const bool back = (winding < 0.0) != mirrored;
    if (winding == 0.0 || (back && !twoSided)) return;
    const double side = std::copysign(1.0, winding);
    edges *= side;

    for (int y = window.first.y; y <= window.last.y; ++y) {
        for (int x = window.first.x; x <= window.last.x; ++x) {
            glm::dvec3 weights = glm::dvec3(x, y, 1.0) * edges;
            if (weights.x < 0.0 || weights.y < 0.0 || weights.z < 0.0) continue;
            weights /= weights.x + weights.y + weights.z;
            const double depth = glm::dot(weights, depths);
            RayHit& hit = hits_[std::size_t(y) * std::size_t(size_.x) + std::size_t(x)];
            if (depth > near_ && depth < hit.depth) {
                hit = {depth, corners * weights, side * glm::cross(corners[1] - corners[0], corners[2] - corners[0]),
                       back};
            }
        }
    }
}

} // namespace gnomon
