#include "plan/depth_jobs.hpp"

#include "plan/parallel.hpp"
#include "scene/staging.hpp"

#include <algorithm>
#include <glm/matrix.hpp>
#include <glm/vector_relational.hpp>

namespace gnomon {
namespace {

// The error allowed in a caster, in texels. The receiver's bias covers it.
constexpr double kTexelError = 1.0;
constexpr std::size_t kPatchesWorthThreads = 8;

struct CulledPatch {
    std::vector<DrawItem> items;
    glm::dmat4 clipFromRelative{1.0};
    std::int64_t tested = 0;
    std::int64_t triangles = 0;
    std::int64_t staticTriangles = 0;
};

bool contains(const Bounds& box, const glm::dvec3& point) {
    return glm::clamp(point, box.min, box.max) == point;
}

IndexRange detailToCast(const MeshEntry& mesh, const MeshDetail* detail, const Instance& instance, const Slice& slice) {
    if (detail == nullptr || detail->outline.empty()) return IndexRange::whole(mesh);
    const double w = slice.space.perspective ? std::max(slice.space.local(instance.bounds).min.z, 0.0) : 1.0;
    const double error = kTexelError * w / (slice.grid.density * instance.scale);
    std::size_t level = 0;
    while (level + 1 < detail->outline.size() && mesh.errorOf(detail->outline[level + 1]) <= error) ++level;
    return IndexRange::of(detail->outline[level]);
}

CulledPatch cullPatch(const Patch& patch, std::uint32_t number, const SceneTables& tables, const PlanContext& context) {
    const Slice& slice = *patch.request->slice;
    const Light& light = patch.request->light->light;
    const bool lamp = slice.space.perspective;
    const bool sparesBulb = lamp && !light.shadow.cast && context.settings->shadows == ShadowMode::on;
    const bool mirroring = glm::determinant(slice.space.fromWorld) > 0.0;
    const double reach = lamp && light.range > 0.0f ? light.range : std::numeric_limits<float>::max();

    std::vector<std::uint32_t> found;
    CulledPatch culled{.clipFromRelative = slice.clipFromRelative(context.clipControl),
                       .tested = tables.tree().query(slice.volume(patch.cells, reach), found)};
    for (const std::uint32_t index : found) {
        const Instance& instance = tables[index];
        const Casting casting = tables.casting(instance);
        if (casting == Casting::never ||
            (patch.casters != Casters::all && instance.moving != (patch.casters == Casters::moving)))
            continue;
        const MeshEntry& mesh = tables.meshes[instance.mesh];
        const bool aroundLamp = lamp && contains(instance.bounds, slice.space.origin);
        if (aroundLamp && sparesBulb &&
            isBulb(*mesh.source, glm::dmat4(instance.world), slice.space.origin, context.sceneRadius))
            continue;

        const MeshDetail* detail = casting == Casting::solid ? mesh.detailFor(context.still) : nullptr;
        // From outside, a closed mesh's back faces would add nothing to the map.
        const bool oneSide =
            light.shadow.backFaces || (detail != nullptr && detail->closed && !mesh.posed && !aroundLamp);
        const bool keepsClockwise = (mirroring != instance.mirrored) != light.shadow.backFaces;
        const Cull otherSide = keepsClockwise ? Cull::counterClockwise : Cull::clockwise;
        DrawItem& item = culled.items.emplace_back(tables, index, detailToCast(mesh, detail, instance, slice),
                                                   casting == Casting::cutOut, oneSide ? otherSide : Cull::none);
        item.view = number;
        culled.triangles += item.indices.count / 3;
        culled.staticTriangles += instance.moving ? 0 : item.indices.count / 3;
    }
    return culled;
}

void account(const Patch& patch, const CulledPatch& culled, FrameStats& stats) {
    Slice& slice = *patch.request->slice;
    slice.lastTriangles += culled.triangles;
    if (slice.onlyMoversChanged) slice.staticTriangles += culled.staticTriangles;
    stats.boundsTested += culled.tested;
    if (patch.request->cascade >= 0)
        stats.perCascade.at(std::size_t(patch.request->cascade)).triangles += culled.triangles;
}

InstanceRecord casterRecord(const Instance& instance, const Patch& patch, const CulledPatch& culled, int atlasSize) {
    glm::dmat4 relative(instance.world);
    relative[3] -= glm::dvec4(patch.request->space.origin, 0.0);
    const glm::mat4 clip(culled.clipFromRelative * relative);
    const Tile& tile = patch.tile();
    const int layerSize = tile.layer.tier == 0 ? atlasSize : tile.size;
    const glm::vec2 middle = glm::vec2(2 * tile.origin + tile.size) / float(layerSize) - 1.0f;
    return {clip[0], clip[1], clip[2], clip[3],
            glm::vec4(middle, float(tile.size) / float(layerSize), instance.material)};
}

/// Patches that one pass draws.
struct PatchGroup {
    std::vector<std::uint32_t> patches;
    std::vector<DrawItem> items;
    std::size_t firstRecord = 0;
};

// Patches of one layer go together, unless they need a scissor.
std::vector<PatchGroup> groupPatches(std::span<const Patch> patches) {
    std::vector<PatchGroup> groups;
    std::map<std::pair<Layer, bool>, std::size_t> shared;
    for (std::uint32_t i = 0; i < patches.size(); ++i) {
        std::size_t group = groups.size();
        if (!patches[i].needsScissor()) {
            group = shared.try_emplace({patches[i].tile().layer, patches[i].casters == Casters::moving}, group)
                        .first->second;
        }
        grownTo(groups, group).patches.push_back(i);
    }
    std::ranges::stable_sort(groups, {},
                             [&](const PatchGroup& group) { return patches[group.patches[0]].tile().layer; });
    return groups;
}

} // namespace

void DepthJobs::build(std::span<const Patch> patches, const SceneTables& tables, int layerSize,
                      const PlanContext& context, FrameStats& stats) {
    fresh.clear();
    restores.clear();
    movers.clear();
    list.clear();
    std::vector<CulledPatch> culled(patches.size());
    forEachIndex(patches.size(), kPatchesWorthThreads,
                 [&](std::size_t i) { culled[i] = cullPatch(patches[i], std::uint32_t(i), tables, context); });
    for (std::size_t i = 0; i < patches.size(); ++i) account(patches[i], culled[i], stats);

    std::vector<PatchGroup> groups = groupPatches(patches);
    const std::size_t groupsWorthThreads = patches.size() >= kPatchesWorthThreads ? 2 : patches.size() + 1;
    forEachIndex(groups.size(), groupsWorthThreads, [&](std::size_t i) {
        for (const std::uint32_t patch : groups[i].patches) {
            const std::vector<DrawItem> items = std::move(culled[patch].items);
            groups[i].items.insert(groups[i].items.end(), items.begin(), items.end());
        }
        sortForBatching(groups[i].items);
    });

    for (PatchGroup& group : groups) {
        const Patch& first = patches[group.patches.front()];
        group.firstRecord = list.instances.size();
        DepthPass pass{.layer = first.tile().layer, .batches = list.append(group.items)};
        if (first.needsScissor()) pass.scissor = texelsOf(first.tile(), first.cells);
        for (const std::uint32_t index : group.patches) {
            const Patch& patch = patches[index];
            const Rect texels = texelsOf(patch.tile(), patch.cells);
            const Tile& source = patch.request->slice->staticTile;
            if (patch.casters != Casters::moving) {
                pass.clears.push_back(texels);
            } else {
                restores.push_back({source.layer, pass.layer, texelsOf(source, patch.cells), texels.min});
            }
            if (patch.request->cascade >= 0)
                stats.perCascade.at(std::size_t(patch.request->cascade)).draws += pass.batches.count;
        }
        (first.casters == Casters::moving ? movers : fresh).push_back(std::move(pass));
    }
    forEachIndex(groups.size(), groupsWorthThreads, [&](std::size_t i) {
        std::size_t record = groups[i].firstRecord;
        for (const DrawItem& item : groups[i].items) {
            list.instances[record++] =
                casterRecord(tables[item.instance], patches[item.view], culled[item.view], layerSize);
        }
    });
}

} // namespace gnomon
