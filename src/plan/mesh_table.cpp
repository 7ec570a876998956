#include "plan/mesh_table.hpp"

#include "plan/parallel.hpp"

namespace gnomon {
namespace {

// Simplifying a mesh costs more than drawing it, so in a still it pays only if the mesh is repeated.
constexpr std::uint32_t kUsersWorthDetail = 4;
constexpr std::size_t kMostTrianglesToSimplify = 250'000;
// Real-time frames spread the work out, once the first has done enough for most scenes.
constexpr std::size_t kFirstFrameTriangles = 600'000;
constexpr std::size_t kLaterFrameTriangles = 8'000;

std::size_t triangleCount(const MeshEntry& entry) {
    return entry.source->indices.size() / 3;
}

bool lacksDetail(const MeshEntry& entry) {
    return entry.source && !entry.detail && entry.source->topology == Topology::triangles &&
           triangleCount(entry) <= kMostTrianglesToSimplify;
}

} // namespace

const MeshDetail* MeshEntry::detailFor(bool still) const {
    return !still || users >= kUsersWorthDetail ? detail.get() : nullptr;
}

std::uint32_t MeshTable::acquire(const Mesh& mesh, bool deformable) {
    if (const auto found = rigid_.find(mesh.get()); !deformable && found != rigid_.end()) {
        ++entries_[found->second].users;
        return found->second;
    }
    const std::uint32_t index = entries_.add();
    entries_[index] = {.source = mesh,
                       .layout = {!mesh->normals.empty(), !mesh->normals.empty() && !mesh->tangents.empty(),
                                  !mesh->colors.empty(), std::uint8_t(mesh->uvSets.size())},
                       .users = 1,
                       .posed = deformable ? std::make_unique<PosedMesh>() : nullptr};
    triangles_ += triangleCount(entries_[index]);
    if (!deformable) rigid_.emplace(mesh.get(), index);
    if (lacksDetail(entries_[index])) toSimplify_.push_back(index);
    return index;
}

void MeshTable::release(std::uint32_t index) {
    MeshEntry& entry = entries_[index];
    if (--entry.users > 0) return;
    if (!entry.posed) rigid_.erase(entry.source.get());
    if (entry.detail.use_count() == 1) details_.erase(entry.source.get());
    triangles_ -= triangleCount(entry);
    entries_.remove(index);
    released_.push_back(index);
}

bool MeshTable::setPose(std::uint32_t index, const Pose& pose) {
    PosedMesh& posed = *entries_[index].posed;
    if (posed.revision > 0 && posed.pose.morphWeights == pose.morphWeights &&
        posed.pose.nodeFromMesh == pose.nodeFromMesh)
        return false;
    posed.pose = pose;
    ++posed.revision;
    toDeform_.push_back(index);
    return true;
}

void MeshTable::deformAll() {
    forEachIndex(toDeform_.size(), 4, [this](std::size_t i) {
        const MeshEntry& entry = entries_[toDeform_[i]];
        deform(*entry.source, entry.posed->pose, entry.posed->vertices);
    });
    toDeform_.clear();
}

void MeshTable::prepareDetail(bool still) {
    const std::size_t allowed =
        !still && std::exchange(firstFrame_, false) ? kFirstFrameTriangles : kLaterFrameTriangles;
    std::size_t triangles = 0;
    std::vector<std::pair<const MeshGeometry*, MeshDetail*>> chosen;
    std::erase_if(toSimplify_, [&](std::uint32_t index) {
        MeshEntry& entry = entries_[index];
        if (!lacksDetail(entry)) return true;
        if (const auto made = details_.find(entry.source.get()); made != details_.end()) {
            entry.detail = made->second.lock();
            return true;
        }
        if (still ? entry.users < kUsersWorthDetail : triangles >= allowed) return false;
        triangles += triangleCount(entry);
        const auto detail = std::make_shared<MeshDetail>();
        details_[entry.source.get()] = entry.detail = detail;
        chosen.emplace_back(entry.source.get(), detail.get());
        return true;
    });
    forEachIndex(chosen.size(), 2, [&](std::size_t i) { *chosen[i].second = simplify(*chosen[i].first); });
}

} // namespace gnomon
