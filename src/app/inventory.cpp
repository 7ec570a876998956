#include "app/inventory.hpp"

#include <array>
#include <glm/trigonometric.hpp>
#include <set>

namespace gnomon::app {
namespace {

void addGeometryCounts(Json& inventory, const Scene& scene) {
    std::set<const MeshGeometry*> meshes;
    std::size_t shapes = 0;
    std::size_t triangles = 0;
    std::size_t vertices = 0;
    scene.traverse([&](NodeId node) {
        for (const Shape& shape : scene.shapes(node)) {
            ++shapes;
            if (shape.mesh->topology == Topology::triangles) triangles += shape.mesh->indices.size() / 3;
            if (meshes.insert(shape.mesh.get()).second) vertices += shape.mesh->positions.size();
        }
    });
    inventory.update({{"nodes", scene.nodeCount()},
                      {"shapes", shapes},
                      {"triangles", triangles},
                      {"meshes", meshes.size()},
                      {"vertices", vertices}});
}

void addMaterialCounts(Json& inventory, const Scene& scene) {
    const std::vector<MaterialId> materials = scene.materials();
    std::set<const Image*> images;
    for (const MaterialId id : materials) {
        for (const auto& [slot, texture] : scene.material(id).textures) images.insert(texture.image.get());
    }
    inventory.update({{"materials", materials.size()}, {"images", images.size()}});
}

Json boundsOf(const Scene& scene) {
    const Bounds box = scene.bounds();
    if (box.empty()) return nullptr;
    return {{"min", {box.min.x, box.min.y, box.min.z}}, {"max", {box.max.x, box.max.y, box.max.z}}};
}

Json lightsOf(const Scene& scene) {
    constexpr std::array kTypeNames{"sun", "spot", "point"};
    Json lights = Json::array();
    for (const NodeId node : scene.lights()) {
        const Light& light = *scene.light(node);
        lights.push_back({{"index", lights.size()},
                          {"name", scene.name(node)},
                          {"type", kTypeNames.at(std::size_t(light.type))},
                          {"intensity", light.intensity},
                          {"range", light.range},
                          {"on", light.enabled},
                          {"cast_shadows", light.shadow.cast ? Json(*light.shadow.cast) : Json()}});
    }
    return lights;
}

Json camerasOf(const Scene& scene) {
    Json cameras = Json::array();
    for (const NodeId node : scene.cameras()) {
        const Camera& lens = *scene.camera(node);
        cameras.push_back({{"index", cameras.size()},
                           {"name", scene.name(node)},
                           {"projection", lens.orthographic ? "orthographic" : "perspective"},
                           {"fov", lens.orthographic ? Json() : Json(glm::degrees(lens.yfov))},
                           {"aspect", lens.aspect > 0.0 ? Json(lens.aspect) : Json()}});
    }
    return cameras;
}

Json animationsOf(const Scene& scene) {
    Json animations = Json::array();
    for (const AnimationId id : scene.animations()) {
        const Animation& animation = scene.animation(id);
        animations.push_back({{"index", animations.size()},
                              {"name", animation.name},
                              {"duration", animation.duration},
                              {"playing", animation.playing}});
    }
    return animations;
}

Json numbered(const std::vector<std::string>& names) {
    Json list = Json::array();
    for (const std::string& name : names) list.push_back({{"index", list.size()}, {"name", name}});
    return list;
}

} // namespace

Json inventoryOf(const LoadedScene& loaded) {
    const Scene& scene = loaded.scene;
    Json inventory = Json::object();
    addGeometryCounts(inventory, scene);
    addMaterialCounts(inventory, scene);
    inventory.update({{"bounds", boundsOf(scene)},
                      {"duration", scene.duration()},
                      {"lights", lightsOf(scene)},
                      {"cameras", camerasOf(scene)},
                      {"animations", animationsOf(scene)},
                      {"scenes", numbered(loaded.scenes)},
                      {"variants", numbered(loaded.variants)},
                      {"files", Json::array()}});
    for (const std::filesystem::path& file : loaded.files) inventory["files"].push_back(file.string());
    return inventory;
}

} // namespace gnomon::app
