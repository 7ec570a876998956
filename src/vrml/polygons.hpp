#pragma once
#include <cstdint>
#include <glm/vec3.hpp>
#include <span>
#include <vector>

namespace gnomon::vrml {

/// One face or polyline: a stretch of an index list. Positions in that list are called corners.
struct Run {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    [[nodiscard]] std::uint32_t size() const { return end - begin; }
};

/// The stretches between negative indices.
std::vector<Run> splitRuns(std::span<const std::int32_t> indices);

/// Faces over shared points. Every index is in range.
struct Polygons {
    std::span<const float> points;
    std::span<const std::int32_t> indices;
    std::span<const Run> faces;

    [[nodiscard]] glm::vec3 point(std::uint32_t corner) const {
        const float* xyz = &points[3 * std::size_t(indices[corner])];
        return {xyz[0], xyz[1], xyz[2]};
    }
    /// The unit normal of a counter-clockwise face, flat or not; zero if it has no area.
    [[nodiscard]] glm::dvec3 normal(const Run& face) const;
};

/// A number below `count` for each corner, equal where the points are. `count` is never far above the number of
/// corners, even when many small sets share one large Coordinate node.
class PointSlots {
public:
    explicit PointSlots(const Polygons& polygons);
    [[nodiscard]] std::size_t count() const { return count_; }
    [[nodiscard]] std::size_t operator[](std::uint32_t corner) const {
        return std::size_t(renumbered_.empty() ? indices_[corner] : renumbered_[corner]);
    }

private:
    std::span<const std::int32_t> indices_;
    std::vector<std::int32_t> renumbered_;
    std::size_t count_;
};

} // namespace gnomon::vrml
