#include "scene/outline.hpp"

#include <algorithm>
#include <glm/trigonometric.hpp>

namespace gnomon {
namespace {

constexpr double kNowhere = -std::numeric_limits<double>::infinity();

/// The most that `dot(along, point)` is for a point of the box.
double reachOf(const Bounds& box, const glm::dvec3& along) {
    return glm::dot(along, glm::mix(box.min, box.max, glm::greaterThan(along, glm::dvec3(0.0))));
}

glm::dvec3 farthestVertex(const PlacedShape& shape, const glm::dvec3& along) {
    const glm::dvec3 local = along * glm::dmat3(*shape.worldFromMesh);
    double best = kNowhere;
    const glm::vec3* farthest = shape.positions.data();
    const auto consider = [&](const glm::vec3& position) {
        const double reach = glm::dot(local, glm::dvec3(position));
        if (reach <= best) return;
        best = reach;
        farthest = &position;
    };
    // Few indices may pick a part of a shared list of vertices. Many would visit each vertex again and again.
    if (shape.mesh->indices.size() < 4 * shape.positions.size()) {
        for (const std::uint32_t index : shape.mesh->indices) consider(shape.positions[index]);
    } else {
        std::ranges::for_each(shape.positions, consider);
    }
    return *shape.worldFromMesh * glm::dvec4(*farthest, 1.0);
}

/// The surveyed vertices as a camera's axes measure them, from the middle of their box.
class Outline {
public:
    Outline(const Survey& survey, const glm::dmat3& axes) : survey_(survey), axes_(axes) {}

    /// The vertex that lies farthest in a direction. Boxes rule out all but a few shapes.
    [[nodiscard]] glm::dvec3 farthest(const glm::dvec3& direction) const {
        const glm::dvec3 along = axes_ * direction;
        const auto boxReach = [&](const PlacedShape& shape) { return reachOf(shape.bounds, along); };
        const PlacedShape& likeliest = *std::ranges::max_element(survey_.shapes(), {}, boxReach);
        glm::dvec3 best = farthestVertex(likeliest, along);
        for (const PlacedShape& shape : survey_.shapes()) {
            if (&shape == &likeliest || boxReach(shape) <= glm::dot(along, best)) continue;
            const glm::dvec3 vertex = farthestVertex(shape, along);
            if (glm::dot(along, vertex - best) > 0.0) best = vertex;
        }
        return (best - survey_.bounds().center()) * axes_;
    }

private:
    const Survey& survey_;
    glm::dmat3 axes_;
};

/// Two opposite sides of a frustum, pushed in until each touches a vertex. Points are (across, z).
struct Wedge {
    glm::dvec2 low;
    glm::dvec2 high;
    double slope; ///< The tangent of half its angle; 0 for parallel sides.

    Wedge(const Outline& outline, int axis, double tangent) : slope(tangent) {
        const auto touch = [&](double side) {
            glm::dvec3 outward(0.0, 0.0, tangent);
            outward[axis] = side;
            const glm::dvec3 vertex = outline.farthest(outward);
            return glm::dvec2(vertex[axis], vertex.z);
        };
        low = touch(-1.0);
        high = touch(1.0);
    }
    [[nodiscard]] double middle() const { return 0.5 * (high.x + low.x + slope * (high.y - low.y)); }
    [[nodiscard]] double halfWidth() const { return 0.5 * (high.x - low.x); }
    [[nodiscard]] double apex() const { return halfWidth() / slope + 0.5 * (high.y + low.y); }
    /// The slope at which sides through the same two vertices meet at `z`.
    [[nodiscard]] double slopeFor(double z) const { return halfWidth() / (z - 0.5 * (high.y + low.y)); }
};

/// Where an eye at `z` sees as much room on one side as on the other. Newton's method narrows the wedge.
double centredEye(const Outline& outline, int axis, Wedge wedge, double z) {
    for (int round = 0; round < 4 && wedge.slopeFor(z) < 0.995 * wedge.slope; ++round) {
        wedge = Wedge(outline, axis, wedge.slopeFor(z));
    }
    wedge.slope = wedge.slopeFor(z);
    return wedge.middle();
}

/// `slopes` are those of the part of the picture inside the margin.
glm::dvec3 perspectiveEye(const Outline& outline, const glm::dvec2& slopes, double radius) {
    const Wedge across(outline, 0, slopes.x);
    const Wedge upward(outline, 1, slopes.y);
    // A needle that points at the camera would otherwise touch the lens.
    const double z = std::max({across.apex(), upward.apex(), outline.farthest({0.0, 0.0, 1.0}).z + 0.1 * radius});
    return {centredEye(outline, 0, across, z), centredEye(outline, 1, upward, z), z};
}

} // namespace

glm::dvec3 compassDirection(double azimuth, double elevation, UpAxis up) {
    const double around = glm::radians(azimuth);
    const double above = glm::radians(elevation);
    const glm::dvec3 yUp(std::sin(around) * std::cos(above), std::sin(above), std::cos(around) * std::cos(above));
    return up == UpAxis::y ? yUp : glm::dvec3(yUp.x, -yUp.z, yUp.y);
}

View frameOutline(const Survey& survey, double shape, const Framing& framing) {
    const glm::dvec3 back = compassDirection(framing.azimuth, framing.elevation, framing.up);
    const glm::dvec3 right = compassDirection(framing.azimuth + 90.0, 0.0, framing.up);
    const glm::dmat3 axes(right, glm::cross(back, right), back);
    View view{.pose = glm::dmat4(axes),
              .camera = {.orthographic = framing.orthographic, .yfov = glm::radians(framing.fov)}};

    const double radius = survey.bounds().radius();
    const glm::dvec2 filled = glm::dvec2(shape, 1.0) * (1.0 - 2.0 * framing.margin);
    const Outline outline(survey, axes);
    glm::dvec3 eye(0.0, 0.0, 3.0); // With nothing or a single point, any distance is as good.
    if (radius > 0.0 && framing.orthographic) {
        const Wedge across(outline, 0, 0.0);
        const Wedge upward(outline, 1, 0.0);
        eye = {across.middle(), upward.middle(), 2.0 * radius};
        view.camera.halfHeight =
            std::max({across.halfWidth() / filled.x, upward.halfWidth() / filled.y, 1e-6 * radius});
    } else if (radius > 0.0) {
        eye = perspectiveEye(outline, filled * std::tan(0.5 * view.camera.yfov), radius);
    }
    view.pose[3] = {(survey.bounds().empty() ? glm::dvec3(0.0) : survey.bounds().center()) + axes * eye, 1.0};
    return view;
}

} // namespace gnomon
