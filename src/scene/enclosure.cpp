#include "scene/enclosure.hpp"

#include "scene/ray_grid.hpp"
#include "scene/staging.hpp"

#include <numbers>

namespace gnomon {
namespace {

/// Doors, windows and a missing wall leave this much of the sky open, and the room is still dark.
constexpr double kOpenSkyOfARoom = 0.3;
/// The neck of a bulb. The mouth of a shade is wider.
constexpr double kOpeningOfABulb = 0.03;
/// Radii, of a box around the mesh. Nothing under half a metre is a room, whichever way it faces.
constexpr double kLargestHandHeld = 0.5;
constexpr double kHandHeldShareOfScene = 0.25;
constexpr double kBulbShareOfScene = 0.04;

/// Calls `visit(direction, share, hit)` for rays all around `eye`, whose shares of the sphere sum to about 1.
template <class Visit>
void lookAround(std::span<const PlacedShape> shapes, bool (*blocks)(const PlacedShape&), const glm::dvec3& eye,
                const Visit& visit) {
    constexpr int kSide = 12;
    for (int face = 0; face < 6; ++face) {
        glm::dvec3 forward(0.0);
        forward[face / 2] = face % 2 == 0 ? 1.0 : -1.0;
        View view{.pose = lookAt(glm::dvec3(0.0), forward).matrix(), .camera = {.yfov = std::numbers::pi / 2.0}};
        view.pose[3] = {eye, 1.0};
        RayGrid grid(view, glm::ivec2(kSide), RayGrid::Sides::both);
        grid.cast(shapes, blocks);
        for (int ray = 0; ray < kSide * kSide; ++ray) {
            const glm::dvec3 local((glm::dvec2(glm::ivec2(ray % kSide, ray / kSide)) + 0.5) * (2.0 / kSide) - 1.0,
                                   -1.0);
            const double length = glm::length(local);
            const double share = 1.0 / (std::numbers::pi * kSide * kSide * length * length * length);
            visit(glm::dmat3(view.pose) * local, share, grid.hits()[std::size_t(ray)]);
        }
    }
}

} // namespace

bool isShutIn(const Survey& survey, const glm::dvec3& eye, const glm::dvec3& up) {
    const Bounds& bounds = survey.bounds();
    if (bounds.empty() || glm::distance(eye, bounds.center()) > bounds.radius()) return false;
    double openSky = 0.0;
    lookAround(
        survey.shapes(), [](const PlacedShape& shape) { return shape.castsShadows; }, eye,
        [&](const glm::dvec3& direction, double share, const RayHit& hit) {
            if (!hit.found() && glm::dot(direction, up) > 0.0) openSky += 2.0 * share;
        });
    return openSky <= kOpenSkyOfARoom;
}

bool isBulb(const MeshGeometry& mesh, const glm::dmat4& worldFromMesh, const glm::dvec3& lamp, double sceneRadius) {
    const PlacedShape shape{.mesh = &mesh,
                            .positions = mesh.positions,
                            .worldFromMesh = &worldFromMesh,
                            .bounds = mesh.bounds.transformed(worldFromMesh)};
    const double radius = shape.bounds.radius();
    const bool handHeld = radius <= kLargestHandHeld;
    if (shape.bounds.empty() || glm::clamp(lamp, shape.bounds.min, shape.bounds.max) != lamp ||
        radius > sceneRadius * (handHeld ? kHandHeldShareOfScene : kBulbShareOfScene)) {
        return false;
    }
    double open = 0.0;
    double facingOut = 0.0;
    lookAround(
        {&shape, 1}, [](const PlacedShape&) { return true; }, lamp,
        [&](const glm::dvec3&, double share, const RayHit& hit) {
            if (!hit.found()) open += share;
            if (hit.back) facingOut += share;
        });
    // One room of a large building is small too, but its walls face the lamp.
    return open <= kOpeningOfABulb && (handHeld || facingOut > 0.5);
}

} // namespace gnomon
