#include "vrml/surfaces.hpp"

#include "vrml/placement.hpp"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <gnomon/bounds.hpp>
#include <spdlog/fmt/fmt.h>

namespace gnomon::vrml {
namespace {

template <int kWidth> void append(std::vector<float>& list, const glm::vec<kWidth, double>& vector) {
    for (int i = 0; i < kWidth; ++i) list.push_back(float(vector[i]));
}

using Path = std::vector<glm::dvec3>;

bool isClosed(const Path& path) {
    return path.size() > 2 && path.front() == path.back();
}

/// The share of a path's length at each of its points.
std::vector<double> progressAlong(const Path& path) {
    std::vector<double> lengths{0.0};
    for (std::size_t i = 1; i < path.size(); ++i)
        lengths.push_back(lengths.back() + glm::distance(path[i - 1], path[i]));
    const double total = lengths.back();
    for (double& length : lengths) length = total > 0.0 ? length / total : 0.0;
    return lengths;
}

/// The Y and Z axes of a cross-section's plane. Z is zero where the spine does not bend.
struct SpineAxes {
    glm::dvec3 y;
    glm::dvec3 z;
};

SpineAxes axesAt(const Path& spine, std::size_t i) {
    constexpr double kLeastBend = 1e-5; // Below this sine, a bend is the rounding of a straight line.
    const std::size_t last = spine.size() - 1;
    const std::size_t beforeFirst = isClosed(spine) ? last - 1 : 0;
    const std::size_t afterLast = isClosed(spine) ? 1 : last;
    const glm::dvec3 back = spine[i > 0 ? i - 1 : beforeFirst] - spine[i];
    const glm::dvec3 ahead = spine[i < last ? i + 1 : afterLast] - spine[i];
    const glm::dvec3 z = glm::cross(ahead, back);
    const bool bends = glm::length(z) > kLeastBend * glm::length(ahead) * glm::length(back);
    return {glm::normalize(ahead == back ? -back : ahead - back), bends ? glm::normalize(z) : glm::dvec3(0.0)};
}

/// The standard's spine-aligned cross-section planes, for a spine with no repeated neighbours.
std::vector<glm::dmat3> planesAlong(const Path& spine) {
    if (spine.size() == 1) return {glm::dmat3(1.0)};
    std::vector<SpineAxes> axes;
    axes.reserve(spine.size());
    for (std::size_t i = 0; i < spine.size(); ++i) axes.push_back(axesAt(spine, i));
    const auto firstBend = std::ranges::find_if(axes, [](const SpineAxes& at) { return at.z != glm::dvec3(0.0); });
    glm::dvec3 z =
        firstBend != axes.end() ? firstBend->z : turnBetween({0, 1, 0}, axes.front().y) * glm::dvec3(0, 0, 1);

    std::vector<glm::dmat3> planes;
    for (const SpineAxes& at : axes) {
        if (at.z != glm::dvec3(0.0)) z = glm::dot(at.z, z) < 0.0 ? -at.z : at.z;
        planes.emplace_back(glm::cross(at.y, z), at.y, z);
    }
    return planes;
}

class Extruder {
public:
    explicit Extruder(const Node& node) : node_(node) {
        const std::span<const float> spine = node.floats("spine");
        const std::span<const float> section = node.floats("crossSection");
        for (std::size_t i = 0; i < spine.size() / 3; ++i) spine_.emplace_back(vec3At(spine, i));
        for (std::size_t i = 0; i < section.size() / 2; ++i)
            section_.emplace_back(section[2 * i], 0.0, section[2 * i + 1]);
    }

    Surface run() {
        if (spine_.size() < 2 || section_.size() < 2) return {};
        addPoints();
        addSides();
        addCaps();
        return std::move(surface_);
    }

private:
    [[nodiscard]] glm::dmat3 ringFromSection(std::size_t ring) const {
        const std::span<const float> scales = node_.floats("scale");
        const std::span<const float> turns = node_.floats("orientation");
        glm::dmat3 matrix(1.0);
        if (!turns.empty()) matrix = glm::mat3_cast(quaternion(vec4At(turns, std::min(ring, turns.size() / 4 - 1))));
        if (!scales.empty()) {
            const glm::dvec2 scale = vec2At(scales, std::min(ring, scales.size() / 2 - 1));
            matrix[0] *= scale.x;
            matrix[2] *= scale.y;
        }
        return matrix;
    }

    void addPoints() {
        Path distinct = spine_;
        distinct.erase(std::ranges::unique(distinct).begin(), distinct.end());
        const std::vector<glm::dmat3> planes = planesAlong(distinct);
        const std::vector<double> s = progressAlong(section_);
        const std::vector<double> t = progressAlong(spine_);
        std::size_t plane = 0;
        for (std::size_t ring = 0; ring < spine_.size(); ++ring) {
            if (spine_[ring] != distinct[plane]) ++plane;
            const glm::dmat3 matrix = planes[plane] * ringFromSection(ring);
            for (std::size_t i = 0; i < section_.size(); ++i) {
                append(surface_.points, spine_[ring] + matrix * section_[i]);
                append(surface_.texCoords, glm::dvec2(s[i], t[ring]));
            }
        }
        const auto ringFloats = std::ptrdiff_t(3 * section_.size());
        const std::vector<float>& points = surface_.points;
        endsMeet_ =
            isClosed(spine_) && std::equal(points.begin(), points.begin() + ringFloats, points.end() - ringFloats);
    }

    // Seams share their points, so that they are smoothed, but not their texture coordinates.
    void addCorner(std::size_t ring, std::size_t i, std::size_t texCoord) {
        if (endsMeet_ && ring + 1 == spine_.size()) ring = 0;
        if (isClosed(section_) && i + 1 == section_.size()) i = 0;
        surface_.coordIndex.push_back(std::int32_t(ring * section_.size() + i));
        surface_.texCoordIndex.push_back(std::int32_t(texCoord));
    }

    void endFace() {
        surface_.coordIndex.push_back(-1);
        surface_.texCoordIndex.push_back(-1);
    }

    void addSides() {
        const auto corner = [&](std::size_t ring, std::size_t i) { addCorner(ring, i, ring * section_.size() + i); };
        for (std::size_t ring = 0; ring + 1 < spine_.size(); ++ring) {
            for (std::size_t i = 0; i + 1 < section_.size(); ++i) {
                corner(ring, i);
                corner(ring, i + 1);
                corner(ring + 1, i + 1);
                corner(ring + 1, i);
                endFace();
            }
        }
    }

    void addCaps() {
        Bounds box;
        for (const glm::dvec3& point : section_) box.add(point);
        const double size = std::max(box.max.x - box.min.x, box.max.z - box.min.z);
        if (size == 0.0) return;
        const std::size_t firstTexCoord = surface_.texCoords.size() / 2;
        for (const glm::dvec3& point : section_) {
            append(surface_.texCoords, glm::dvec2(point.x - box.min.x, point.z - box.min.z) / size);
        }
        const std::size_t count = section_.size() - (isClosed(section_) ? 1 : 0);
        if (node_.flag("beginCap")) {
            for (std::size_t i = count; i-- > 0;) addCorner(0, i, firstTexCoord + i);
            endFace();
        }
        if (node_.flag("endCap")) {
            for (std::size_t i = 0; i < count; ++i) addCorner(spine_.size() - 1, i, firstTexCoord + i);
            endFace();
        }
    }

    const Node& node_;
    Path spine_;
    Path section_;
    Surface surface_;
    bool endsMeet_ = false;
};

} // namespace

Surface elevationGridSurface(const Node& grid) {
    const auto columns = std::int32_t(grid.number("xDimension"));
    const auto rows = std::int32_t(grid.number("zDimension"));
    if (columns < 2 || rows < 2) return {};
    const std::span<const float> heights = grid.floats("height");
    if (std::int64_t(heights.size()) < std::int64_t(columns) * rows) {
        fail(grid.place,
             fmt::format("expected {} x {} heights in this ElevationGrid, found {}", columns, rows, heights.size()));
    }
    const glm::dvec2 spacing(grid.number("xSpacing"), grid.number("zSpacing"));
    Surface surface;
    for (std::int32_t z = 0; z < rows; ++z) {
        for (std::int32_t x = 0; x < columns; ++x) {
            const std::int32_t at = z * columns + x;
            append(surface.points, glm::dvec3(x * spacing.x, heights[std::size_t(at)], z * spacing.y));
            append(surface.texCoords, glm::dvec2(x, z) / glm::dvec2(columns - 1, rows - 1));
            if (x + 1 < columns && z + 1 < rows) {
                surface.coordIndex.insert(surface.coordIndex.end(), {at, at + columns, at + columns + 1, at + 1, -1});
            }
        }
    }
    return surface;
}

Surface extrusionSurface(const Node& extrusion) {
    return Extruder(extrusion).run();
}

} // namespace gnomon::vrml
