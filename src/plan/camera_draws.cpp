#include "plan/camera_draws.hpp"

#include "plan/parallel.hpp"

#include <algorithm>

namespace gnomon {
namespace {

// A coarser mesh may stray this far, in pixels, with one sample and with several.
constexpr double kPixelError = 0.45;
constexpr double kAntialiasedPixelError = 0.15;
// The simplifier sees shape alone. Triangles this small, in pixels, also keep normals, and UVs or colours, in place.
constexpr double kPlainTriangleArea = 64.0;
constexpr double kPaintedTriangleArea = 3.0;

constexpr std::size_t kInstancesWorthThreads = 2000;

struct DepthSpan {
    double nearest;
    double farthest;
};

DepthSpan depthSpan(const Bounds& box, const Eye& eye) {
    const double middle = glm::dot(eye.position - box.center(), eye.axes[2]);
    const double reach = 0.5 * glm::dot(box.max - box.min, glm::abs(eye.axes[2]));
    if (eye.orthographic || middle > 3.0 * reach) return {middle - reach, middle + reach};
    // A box that is large or near reaches out beside the camera. From inside it nothing says how near its surface
    // comes.
    const double distance = glm::distance(eye.position, glm::clamp(eye.position, box.min, box.max));
    const double guess = eye.near > 0.0 ? 0.0 : 1e-4 * box.radius();
    return {std::max({middle - reach, distance / eye.cornerStretch(), guess}), middle + reach};
}

IndexRange detailToShow(const SceneTables& tables, const Instance& instance, double depth, const Eye& eye,
                        const CameraOptions& options) {
    const MeshEntry& mesh = tables.meshes[instance.mesh];
    const MeshDetail* detail = mesh.detailFor(options.still);
    if (detail == nullptr || detail->surface.empty()) return IndexRange::whole(mesh);
    const double pixel = eye.pixelSize(std::max(depth, 0.0)) / instance.scale;
    const double error = pixel * (options.antialiased ? kAntialiasedPixelError : kPixelError);
    const bool painted = mesh.layout.colors || !tables.materials[instance.material].material.textures.empty();
    const double triangleArea = pixel * pixel * (painted ? kPaintedTriangleArea : kPlainTriangleArea);
    const glm::dvec3 size = mesh.bounds().max - mesh.bounds().min;
    const double area = size.x * size.y + size.y * size.z + size.z * size.x;

    // The first level has all of the mesh's triangles.
    std::size_t level = 0;
    const auto suffices = [&](const DetailLevel& next) {
        return mesh.errorOf(next) <= error && next.count * triangleArea >= 3.0 * area;
    };
    while (level + 1 < detail->surface.size() && suffices(detail->surface[level + 1])) ++level;
    return IndexRange::of(detail->surface[level]);
}

enum class Route : std::uint8_t { none, deferred, forward, glass, veil };

Route routeOf(const MaterialFeatures& features, const CameraOptions& options) {
    if (features.ground) return options.everythingOpaque ? Route::none : Route::deferred;
    if (features.transmission && !options.everythingOpaque) return Route::glass;
    if (features.alphaMode == AlphaMode::blend && !options.everythingOpaque) return Route::veil;
    return features.layered() || features.vrml() != options.displayValues ? Route::forward : Route::deferred;
}

/// All that sorting needs to know of a visible instance.
struct Sighting {
    DrawItem item;
    DepthSpan depths{};
    Route route = Route::none;
    bool glows = false;
    bool receives = true;
};

Sighting sight(const SceneTables& tables, std::uint32_t index, const Eye& eye, const CameraOptions& options) {
    const Instance& instance = tables[index];
    const MaterialFeatures& features = tables.materials[instance.material].features;
    const MeshEntry& mesh = tables.meshes[instance.mesh];
    const DepthSpan depths = depthSpan(instance.bounds, eye);
    const Cull back = instance.mirrored ? Cull::counterClockwise : Cull::clockwise;
    return {{tables, index, detailToShow(tables, instance, depths.nearest, eye, options), true,
             features.doubleSided ? Cull::none : back},
            depths,
            routeOf(features, options),
            features.emissive || isUnlit(features, mesh),
            instance.flags.receiveShadows};
}

DepthSpan spanOfAll(std::span<const Sighting> sightings) {
    DepthSpan all{std::numeric_limits<double>::infinity(), 0.0};
    for (const Sighting& sighting : sightings)
        all = {std::min(all.nearest, sighting.depths.nearest), std::max(all.farthest, sighting.depths.farthest)};
    return all;
}

// The closer the planes, the finer the depth buffer.
void tightenPlanes(DepthSpan seen, Eye& eye) {
    auto [nearest, farthest] = seen;
    if (farthest <= 0.0) nearest = farthest = std::max(eye.near, 1.0);
    eye.near = std::max({eye.near, 0.9 * nearest, eye.orthographic ? 0.0 : 1e-12 * farthest});
    eye.far = std::max(std::min(eye.far, 1.1 * farthest), 1.001 * eye.near);
}

InstanceRecord cameraRecord(const Instance& instance, const Eye& eye) {
    const glm::dmat4x3& m = instance.world;
    const glm::dvec3 at = m[3] - eye.position;
    return {glm::vec4(m[0].x, m[1].x, m[2].x, at.x), glm::vec4(m[0].y, m[1].y, m[2].y, at.y),
            glm::vec4(m[0].z, m[1].z, m[2].z, at.z),
            glm::vec4(instance.material, instance.flags.receiveShadows ? 1 : 0, instance.scope, instance.node),
            glm::vec4((instance.mirrored ? -1.0f : 1.0f) / instance.scale, 0.0f, 0.0f, 0.0f)};
}

// Grows toward the camera.
double nearness(const DrawItem& item, const SceneTables& tables, const Eye& eye) {
    return glm::dot(tables[item.instance].bounds.center(), eye.axes[2]);
}

// Draws each double-sided mesh that can hide part of itself twice: its back faces, then its front ones.
std::vector<DrawItem> backFacesFirst(std::span<const DrawItem> items, const SceneTables& tables) {
    std::vector<DrawItem> sides;
    for (const DrawItem& item : items) {
        const MeshEntry& mesh = tables.meshes[item.mesh];
        const bool flat = glm::any(glm::equal(mesh.bounds().min, mesh.bounds().max));
        if (item.cull != Cull::none || flat || mesh.source->topology != Topology::triangles) {
            sides.push_back(item);
            continue;
        }
        for (const bool back : {true, false}) {
            sides.emplace_back(tables, item.instance, item.indices, true,
                               back == item.mirrored ? Cull::clockwise : Cull::counterClockwise);
        }
    }
    return sides;
}

void sortFarToNear(std::vector<DrawItem>& items, const SceneTables& tables, const Eye& eye) {
    const auto order = [&](const DrawItem& item) { return std::pair(nearness(item, tables, eye), item.instance); };
    std::ranges::sort(items, {}, order);
}

} // namespace

void CameraDraws::collect(const SceneTables& tables, Eye& eye, const CameraOptions& options) {
    list.clear();
    seeThrough.clear();
    glowing = selfLit = false;
    allReceive = true;
    std::vector<std::uint32_t> visible;
    boundsTested = tables.tree().query(eye.volume(), visible);
    std::vector<Sighting> sightings(visible.size());
    forEachIndex(visible.size(), kInstancesWorthThreads,
                 [&](std::size_t i) { sightings[i] = sight(tables, visible[i], eye, options); });
    const DepthSpan seen = spanOfAll(sightings);
    tightenPlanes(seen, eye);

    std::vector<DrawItem> solid;
    std::vector<DrawItem> layered;
    std::vector<DrawItem> glass;
    std::vector<DrawItem> veils;
    solid.reserve(visible.size());
    for (const auto& [item, depths, route, glows, receives] : sightings) {
        if (route == Route::none) continue;
        selfLit = selfLit || glows;
        allReceive = allReceive && receives;
        if (route == Route::glass || route == Route::veil) {
            (route == Route::glass ? glass : veils).push_back(item);
            seeThrough.push_back(tables[item.instance].bounds);
            continue;
        }
        solid.emplace_back(item).hindmost = depths.farthest == seen.farthest;
        glowing = glowing || glows;
        if (route == Route::forward) layered.push_back(item);
    }
    sortForBatching(solid);
    sortForBatching(layered);
    sortFarToNear(glass, tables, eye);
    sortFarToNear(veils, tables, eye);

    const auto add = [&](const std::vector<DrawItem>& items) {
        const BatchRange range = list.append(items);
        const std::span records = std::span(list.instances).last(items.size());
        forEachIndex(items.size(), kInstancesWorthThreads,
                     [&](std::size_t i) { records[i] = cameraRecord(tables[items[i].instance], eye); });
        return range;
    };
    anyDeferred = solid.size() > layered.size();
    opaque = add(solid);
    forward = add(layered);
    const auto inFront = std::ranges::partition_point(veils, [&](const DrawItem& veil) {
        return !glass.empty() && nearness(veil, tables, eye) <= nearness(glass.back(), tables, eye);
    });
    behindGlass = add(backFacesFirst({veils.begin(), inFront}, tables));
    transmissive = add(glass);
    blended = add(backFacesFirst({inFront, veils.end()}, tables));
}

} // namespace gnomon
