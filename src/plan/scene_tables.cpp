#include "plan/scene_tables.hpp"

#include <algorithm>
#include <glm/matrix.hpp>
#include <ranges>

namespace gnomon {
namespace {

constexpr std::uint32_t kFramesToSettle = 60;
constexpr float kAnyDistance = std::numeric_limits<float>::infinity();
// The shaders work in floats, and square lengths.
constexpr double kFarthestCoordinate = 1e17;

float farthestShift(const Bounds& local, const glm::dmat4x3& from, const glm::dmat4x3& to) {
    const Bounds shifts = local.transformed(glm::dmat4(to - from));
    return std::max(float(glm::length(glm::max(-shifts.min, shifts.max))), std::numeric_limits<float>::min());
}

bool isDrawable(const Bounds& box) {
    return glm::length(box.min) < kFarthestCoordinate && glm::length(box.max) < kFarthestCoordinate;
}

} // namespace

bool SceneTables::apply(const Scene& scene, const Changes& changes) {
    changed_ = changes.restart || changes.atmosphere;
    for (const NodeId node : changes.removed) {
        changed_ = lights.remove(node) || changed_;
        if (node.index < firstOfNode_.size()) removeShapes(std::exchange(firstOfNode_[node.index], kNoSlot));
    }
    readMaterials(scene, changes.materials);

    std::vector<Placement> placements;
    bool ancestryChanged = false;
    for (const NodeChange& change : changes.nodes) {
        if ((change.what & changed::kLight) != 0 || scene.light(change.node) != nullptr)
            changed_ = lights.refresh(scene, change.node) || changed_;
        ancestryChanged = ancestryChanged || (change.what & changed::kFlags) != 0;
        readShapes(scene, change, placements);
    }
    meshes.deformAll();

    if (lights.commit(scene, ancestryChanged)) {
        for (std::uint32_t i = 0; i < instances_.end(); ++i) {
            if (instances_[i].mesh != kNoSlot && i != ground_)
                instances_[i].scope = lights.scopeOf(scene, nodes_[instances_[i].node]);
        }
    }
    for (const Placement& placement : placements) {
        instances_[placement.instance].scope = lights.scopeOf(scene, placement.node);
        place(placement.instance, scene.worldMatrix(placement.node), scene.effectiveFlags(placement.node),
              placement.deformed);
    }
    tree_.commit();
    if (changes.restart) disturbances_ = {};
    return changed_;
}

void SceneTables::removeShapes(std::uint32_t first) {
    for (std::uint32_t index = first; index != kNoSlot;) {
        const Instance instance = instances_[index];
        disturb(instance, kAnyDistance);
        tree_.erase(index);
        meshes.release(instance.mesh);
        if (instance.material != MaterialTable::kGround) materials.release(instance.material);
        instances_.remove(index);
        index = instance.next;
        changed_ = true;
    }
}

bool SceneTables::hasShapes(std::uint32_t first, std::span<const Shape> shapes, const Pose& pose) const {
    std::uint32_t index = first;
    for (const Shape& shape : shapes) {
        if (index == kNoSlot) return false;
        const MeshEntry& mesh = meshes[instances_[index].mesh];
        if (mesh.source != shape.mesh || bool(mesh.posed) != isDeformable(*shape.mesh, pose) ||
            instances_[index].material != MaterialTable::indexOf(shape.material))
            return false;
        index = instances_[index].next;
    }
    return index == kNoSlot;
}

void SceneTables::readShapes(const Scene& scene, const NodeChange& change, std::vector<Placement>& placements) {
    const NodeId node = change.node;
    std::uint32_t& first = grownTo(firstOfNode_, node.index, kNoSlot);
    const bool reposed = (change.what & (changed::kShapes | changed::kPose)) != 0;
    const Pose pose = reposed ? poseOf(scene, node) : Pose{};
    const auto shapes = scene.shapes(node);

    if ((change.what & changed::kShapes) != 0 || (reposed && !hasShapes(first, shapes, pose))) {
        // The old shapes go last, so that meshes and textures that stay are not uploaded again.
        const std::uint32_t old = std::exchange(first, kNoSlot);
        for (const Shape& shape : std::views::reverse(shapes)) {
            const std::uint32_t index = instances_.add();
            instances_[index] = {.mesh = meshes.acquire(shape.mesh, isDeformable(*shape.mesh, pose)),
                                 .material = materials.acquire(scene, shape.material),
                                 .node = node.index,
                                 .next = std::exchange(first, index)};
        }
        removeShapes(old);
        grownTo(nodes_, node.index) = node;
    }
    for (std::uint32_t index = first; index != kNoSlot; index = instances_[index].next) {
        const std::uint32_t mesh = instances_[index].mesh;
        placements.push_back({index, node, reposed && meshes[mesh].posed && meshes.setPose(mesh, pose)});
    }
}

void SceneTables::place(std::uint32_t index, const glm::dmat4x3& world, const NodeFlags& flags, bool deformed) {
    Instance& instance = instances_[index];
    const bool moved = deformed || world != instance.world;
    if (!moved && flags == instance.flags) return;
    changed_ = true;
    const Bounds& local = meshes[instance.mesh].bounds();
    const float shift =
        deformed || flags != instance.flags ? kAnyDistance : farthestShift(local, instance.world, world);
    disturb(instance, shift);

    if (moved && !instance.bounds.empty() && std::exchange(instance.lastMoved, frame_) == 0) watched_.push_back(index);
    instance.moving =
        flags.mobility == Mobility::moving || (flags.mobility == Mobility::observed && instance.lastMoved != 0);
    instance.world = world;
    instance.flags = flags;
    instance.scale = float(std::sqrt(
        std::max({glm::dot(world[0], world[0]), glm::dot(world[1], world[1]), glm::dot(world[2], world[2])})));
    instance.mirrored = glm::determinant(glm::dmat3(world)) < 0.0;
    instance.bounds = local.transformed(glm::dmat4(world));
    if (!flags.visible || instance.scale == 0.0f || !isDrawable(instance.bounds)) instance.bounds = {};

    if (instance.bounds.empty()) {
        tree_.erase(index);
    } else {
        tree_.set(index, instance.bounds);
    }
    disturb(instance, shift);
}

void SceneTables::readMaterials(const Scene& scene, std::span<const MaterialId> edited) {
    std::vector<std::uint32_t> recut;
    for (const MaterialId id : edited) {
        const MaterialTable::Change change = materials.refresh(scene, id);
        changed_ = changed_ || change != MaterialTable::Change::none;
        if (change == MaterialTable::Change::shadow) recut.push_back(MaterialTable::indexOf(id));
    }
    if (recut.empty()) return;
    std::ranges::sort(recut);
    for (std::uint32_t i = 0; i < instances_.end(); ++i) {
        if (const Instance& user = instances_[i];
            !user.bounds.empty() && std::ranges::binary_search(recut, user.material))
            disturbances_.push_back({user.bounds, kAnyDistance, !user.moving});
    }
}

void SceneTables::tick() {
    ++frame_;
    std::erase_if(watched_, [this](std::uint32_t index) {
        Instance& instance = instances_[index];
        if (instance.lastMoved == 0) return true; // It was removed.
        if (frame_ - instance.lastMoved < kFramesToSettle) return false;
        instance.lastMoved = 0;
        if (instance.flags.mobility == Mobility::observed) {
            instance.moving = false;
            disturb(instance, 0.0f);
        }
        return true;
    });
}

void SceneTables::setGround(const std::optional<glm::dmat4>& world) {
    if (!world) {
        removeShapes(std::exchange(ground_, kNoSlot));
    } else {
        if (ground_ == kNoSlot) {
            ground_ = instances_.add();
            instances_[ground_] = {.mesh = meshes.acquire(planeMesh(), false), .material = MaterialTable::kGround};
        }
        place(ground_, *world, {}, false);
    }
    tree_.commit();
}

Casting SceneTables::casting(const Instance& instance) const {
    const MeshEntry& mesh = meshes[instance.mesh];
    if (!instance.flags.castShadows || mesh.source->topology != Topology::triangles) return Casting::never;
    const MaterialEntry& material = materials[instance.material];
    const bool uniform = material.material.textures.empty() && !mesh.layout.colors;
    return material.casting == Casting::cutOut && uniform ? Casting::solid : material.casting;
}

void SceneTables::disturb(const Instance& instance, float shift) {
    if (!instance.bounds.empty() && casting(instance) != Casting::never)
        disturbances_.push_back({instance.bounds, shift, !instance.moving});
}

} // namespace gnomon
