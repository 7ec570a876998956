#include "gltf/nodes.hpp"

#include "gltf/faults.hpp"
#include "gltf/lights_cameras.hpp"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <ranges>

namespace gnomon::gltf {
namespace {

// A name that many nodes borrow is copied for each.
constexpr std::size_t kLongestBorrowedName = 256;

glm::dquat rotationOf(const glm::dvec4& xyzw) {
    return {xyzw.w, xyzw.x, xyzw.y, xyzw.z};
}

Transform transformOf(const tinygltf::Node& node) {
    Transform transform;
    if (!node.translation.empty()) transform.translation = glm::make_vec3(node.translation.data());
    if (!node.rotation.empty()) transform.rotation = rotationOf(glm::make_vec4(node.rotation.data()));
    if (!node.scale.empty()) transform.scale = glm::make_vec3(node.scale.data());
    return transform;
}

std::string nameOf(const tinygltf::Model& model, const tinygltf::Node& node) {
    if (!node.name.empty()) return node.name;
    std::string_view name;
    if (node.camera >= 0) name = entry(model.cameras, node.camera).name;
    if (const int light = lightIndex(node); name.empty() && light >= 0) name = entry(model.lights, light).name;
    if (name.empty() && node.mesh >= 0) name = entry(model.meshes, node.mesh).name;
    return name.size() <= kLongestBorrowedName ? std::string(name) : std::string();
}

const std::vector<double>& morphWeightsOf(const tinygltf::Model& model, const tinygltf::Node& node) {
    return node.weights.empty() ? entry(model.meshes, node.mesh).weights : node.weights;
}

} // namespace

std::span<const NodeId> AddedNodes::meshCarriers(int node) const {
    const auto found = instances.find(node);
    return found == instances.end() ? std::span(&entry(ids, node), 1) : std::span(found->second);
}

Nodes::Nodes(const Document& document, NodeTree tree, Buffers& buffers, Meshes& meshes, LoadContext& context)
    : model_(document.model), tree_(std::move(tree)), buffers_(buffers), meshes_(meshes), context_(context) {
    for (const int index : tree_.shown) {
        const tinygltf::Node& node = entry(model_.nodes, index);
        context_.spend(Limit::nodes, 1);
        if (node.mesh < 0) continue;
        meshes_.use(node.mesh);
        // To the renderer, each primitive of each copy is a node's worth of work.
        const std::size_t copies = std::max<std::size_t>(planInstances(index), 1);
        const std::size_t primitives = entry(model_.meshes, node.mesh).primitives.size();
        context_.spend(Limit::nodes, copies * std::max<std::size_t>(primitives, 1) - 1);
        const std::size_t joints = node.skin < 0 ? 0 : entry(model_.skins, node.skin).joints.size();
        buffers_.spendCopy(copies * (joints * sizeof(glm::mat4) + morphWeightsOf(model_, node).size() * sizeof(float)));
    }
}

/// Returns how many times the node's mesh is drawn.
std::size_t Nodes::planInstances(int node) {
    const tinygltf::Value& attributes =
        find(entry(model_.nodes, node).extensions, "EXT_mesh_gpu_instancing/attributes");
    if (!attributes.IsObject()) return 1;
    const int any = indexOf(attributes.Get<tinygltf::Value::Object>().begin()->second);
    const std::size_t count = entry(model_.accessors, any).count;
    const auto open = [&](std::string_view name, std::size_t width) {
        const int index = indexOf(find(attributes, name));
        if (index < 0) return Accessor{.count = count};
        const Accessor accessor = buffers_.accessor(index, name, width, width);
        if (accessor.count != count) {
            fail("nodes[{}].extensions.EXT_mesh_gpu_instancing.attributes: their counts differ", node);
        }
        return accessor;
    };
    instancing_[node] = {open("TRANSLATION", 3), open("ROTATION", 4), open("SCALE", 3)};
    return count;
}

NodeId Nodes::addBare(Scene& scene, int node, NodeId parent) {
    const tinygltf::Node& stated = entry(model_.nodes, node);
    const NodeId id = scene.addNode(transformOf(stated), parent, nameOf(model_, stated));
    if (!stated.matrix.empty()) {
        const glm::dmat4x3 affine(glm::make_mat4(stated.matrix.data()));
        scene.setMatrix(id, glm::dmat4(affine));
    }
    return entry(added_.ids, node) = id;
}

void Nodes::addInstances(Scene& scene, int node, const Instancing& instancing) {
    const auto translations = readFinite<glm::vec3>(instancing.translations);
    const auto rotations = readFinite<glm::vec4>(instancing.rotations);
    const auto scales = readFinite<glm::vec3>(instancing.scales);
    std::vector<NodeId>& instances = added_.instances[node];
    for (std::size_t i = 0; i < translations.size(); ++i) {
        Transform transform{.translation = translations[i]};
        if (instancing.rotations.index >= 0) transform.rotation = rotationOf(rotations[i]);
        if (instancing.scales.index >= 0) transform.scale = scales[i];
        instances.push_back(scene.addNode(transform, entry(added_.ids, node)));
    }
}

void Nodes::addMesh(Scene& scene, int node) {
    const tinygltf::Node& stated = entry(model_.nodes, node);
    if (const auto found = instancing_.find(node); found != instancing_.end()) addInstances(scene, node, found->second);
    const std::vector<double>& weights = morphWeightsOf(model_, stated);
    for (const NodeId carrier : added_.meshCarriers(node)) {
        scene.setShapes(carrier, meshes_.shapes(stated.mesh));
        if (!weights.empty()) scene.setMorphWeights(carrier, {weights.begin(), weights.end()});
    }
}

/// Exporters sometimes leave a skeleton out of the scene. It is then added with nothing on it.
NodeId Nodes::joint(Scene& scene, int node, NodeId root) {
    std::vector<int> missing;
    for (; node >= 0 && !entry(added_.ids, node); node = entry(tree_.parents, node)) missing.push_back(node);
    NodeId id = node >= 0 ? entry(added_.ids, node) : root;
    for (const int next : std::views::reverse(missing)) id = addBare(scene, next, id);
    return id;
}

Skin Nodes::skinOf(Scene& scene, int index, NodeId root) {
    const tinygltf::Skin& stated = entry(model_.skins, index);
    Skin skin;
    for (const int node : stated.joints) skin.joints.push_back(joint(scene, node, root));
    if (stated.inverseBindMatrices >= 0) {
        const Accessor matrices = buffers_.accessor(stated.inverseBindMatrices, "inverseBindMatrices", 16, 16);
        if (matrices.count < skin.joints.size()) {
            fail("skins[{}].inverseBindMatrices: has {} matrices for {} joints", index, matrices.count,
                 skin.joints.size());
        }
        buffers_.spendCopy(matrices.count * sizeof(glm::mat4));
        skin.inverseBind = readFinite<glm::mat4>(matrices);
    }
    skin.inverseBind.resize(skin.joints.size(), glm::mat4(1.0f));
    return skin;
}

void Nodes::addSkins(Scene& scene, NodeId root) {
    std::map<int, Skin> skins;
    for (const int node : tree_.shown) {
        const tinygltf::Node& stated = entry(model_.nodes, node);
        const std::size_t needed = stated.mesh >= 0 && stated.skin >= 0 ? meshes_.jointsNeeded(stated.mesh) : 0;
        if (needed == 0) continue;
        const std::size_t joints = entry(model_.skins, stated.skin).joints.size();
        if (needed > joints) {
            fail("skins[{}].joints: has {} joints, but meshes[{}] uses joint {}", stated.skin, joints, stated.mesh,
                 needed - 1);
        }
        if (!skins.contains(stated.skin)) skins[stated.skin] = skinOf(scene, stated.skin, root);
        for (const NodeId carrier : added_.meshCarriers(node)) scene.setSkin(carrier, skins[stated.skin]);
    }
}

// The scene lists them in the order that it gets them, and users count in the order of the file's lists.
void Nodes::addLightsAndCameras(Scene& scene) {
    std::multimap<int, int> nodesByLight;
    for (const int node : tree_.shown) {
        const tinygltf::Node& stated = entry(model_.nodes, node);
        if (const int light = lightIndex(stated); light >= 0) nodesByLight.emplace(light, node);
        if (stated.camera >= 0) added_.cameras[stated.camera].push_back(entry(added_.ids, node));
    }
    for (const auto& [light, node] : nodesByLight) {
        scene.setLight(entry(added_.ids, node), lightOf(model_, node, entry(tree_.parents, node), context_));
        added_.lights[light].push_back(entry(added_.ids, node));
    }
    for (const auto& [camera, carriers] : added_.cameras) {
        for (const NodeId carrier : carriers) scene.setCamera(carrier, cameraOf(model_, camera, context_));
    }
}

AddedNodes Nodes::addTo(Scene& scene, NodeId root) {
    added_.ids.resize(model_.nodes.size());
    for (const int node : tree_.shown) {
        const int parent = entry(tree_.parents, node);
        const NodeId id =
            addBare(scene, node, parent >= 0 && entry(added_.ids, parent) ? entry(added_.ids, parent) : root);
        scene.setFlags(id, flagsOf(model_, node, context_));
        if (entry(model_.nodes, node).mesh >= 0) addMesh(scene, node);
    }
    addSkins(scene, root);
    addLightsAndCameras(scene);
    return std::move(added_);
}

} // namespace gnomon::gltf
