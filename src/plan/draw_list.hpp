#pragma once
#include "plan/scene_tables.hpp"

#include <gnomon/stats.hpp>

namespace gnomon {

/// One instance's vertex attributes. See geometry.vert and caster.vert for their two meanings.
using InstanceRecord = std::array<glm::vec4, 5>;

/// Which faces are skipped, by how they wind on the target.
enum class Cull : std::uint8_t { none, clockwise, counterClockwise };

/// Which of a mesh's triangles to draw.
struct IndexRange {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    bool simplified = false; ///< `first` counts in `MeshDetail::indices`, not in the mesh's own.

    static IndexRange whole(const MeshEntry& mesh) { return {0, std::uint32_t(mesh.source->indices.size()), false}; }
    static IndexRange of(const DetailLevel& level) { return {level.first, level.count, true}; }
    bool operator==(const IndexRange&) const = default;
};

/// Instances of one range of one mesh.
struct Draw {
    std::uint32_t mesh = 0;
    IndexRange indices;
    std::uint32_t firstInstance = 0;
    std::uint32_t instances = 0;
};

/// Draws that need no change of state between them.
struct Batch {
    std::uint32_t material = kNoSlot; ///< One that stands for all of them; none for solid casters.
    Cull cull = Cull::none;
    bool mirrored = false;
    std::uint32_t firstDraw = 0;
    std::uint32_t draws = 0;
};

/// A run of `DrawList::batches`.
struct BatchRange {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

/// One thing to draw, before it is sorted into a batch.
struct DrawItem {
    std::uint64_t state = 0; ///< Equal in items that can share a batch.
    std::uint32_t mesh = 0;
    IndexRange indices;
    std::uint32_t material = kNoSlot;
    std::uint32_t instance = 0;
    std::uint32_t view = 0; ///< For the caller.
    Cull cull = Cull::none;
    bool mirrored = false;
    bool hindmost = false; ///< A floor or a sky, as a rule. Drawn last, it is not shaded where it is hidden.

    DrawItem() = default;
    /// `shaded` is false for a solid caster, whose material does not matter.
    DrawItem(const SceneTables& tables, std::uint32_t instanceIndex, IndexRange range, bool shaded, Cull skipped);
};

/// Orders items so that they make few batches and draws. The order does not depend on the order given.
void sortForBatching(std::vector<DrawItem>& items);

/// Everything that a group of passes draws, to be uploaded at once.
struct DrawList {
    std::vector<InstanceRecord> instances;
    std::vector<Draw> draws;
    std::vector<Batch> batches;

    /// Appends `items` in their order, merging neighbours. Their records, which the caller fills in, are
    /// the last `items.size()` of `instances`.
    BatchRange append(std::span<const DrawItem> items);
    void clear();
};

} // namespace gnomon
