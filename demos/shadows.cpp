// The scene of `gnomon demo`. Its three lights differ in colour, so that a shadow has the colour of the two that
// still arrive.
#include "props.hpp"
#include "scenes.hpp"

namespace gnomon::demos {
namespace {

constexpr glm::dvec3 kUp{0.0, 1.0, 0.0};
constexpr double kTurn = glm::two_pi<double>();

void addStage(Scene& scene, Shading shading) {
    const MaterialId plaster = scene.addMaterial(paint(shading, {0.72f, 0.72f, 0.72f}, 0.9f));
    scene.setName(scene.add(Shape{planeMesh({26, 16}), plaster}, {.translation = {0, 0, 5}}), "Floor");
    scene.setName(scene.add(Shape{boxMesh({26, 9, 0.3}), plaster}, {.translation = {0, 4.5, -2.9}}), "Wall");
    scene.setName(scene.add(Camera{.yfov = 0.5}, lookAt({0.4, 4.6, 11.0}, {0.3, 1.45, -0.5})), "Front");
}

/// A vase whose one morph target swells it into ribs.
Mesh vaseMesh() {
    constexpr std::uint32_t kAround = 48;
    constexpr std::uint32_t kRings = 24;
    const auto surface = [](float angle, float height, float swell) {
        const float ribs = 0.1f * std::sin(6.0f * angle + 5.0f * height) * std::sin(3.14f * height);
        const float radius =
            0.5f + 0.2f * std::sin(6.6f * height - 0.3f) + swell * (0.25f * height * height + 1.8f * ribs);
        return glm::vec3(radius * std::sin(angle), 2.3f * height, radius * std::cos(angle));
    };
    const auto normal = [&](float angle, float height, float swell) {
        const glm::vec3 here = surface(angle, height, swell);
        return glm::normalize(
            glm::cross(surface(angle + 0.001f, height, swell) - here, surface(angle, height + 0.001f, swell) - here));
    };
    MeshData mesh{.morphTargets = {{}}};
    for (std::uint32_t i = 0; i < kAround * (kRings + 1); ++i) {
        const std::uint32_t ring = i / kAround;
        const float angle = float(kTurn) * float(i % kAround) / kAround;
        const float height = float(ring) / kRings;
        mesh.positions.push_back(surface(angle, height, 0));
        mesh.normals.push_back(normal(angle, height, 0));
        mesh.morphTargets[0].positions.push_back(surface(angle, height, 1) - mesh.positions.back());
        mesh.morphTargets[0].normals.push_back(normal(angle, height, 1) - mesh.normals.back());
        const std::uint32_t next = ring * kAround + (i + 1) % kAround;
        if (ring < kRings)
            mesh.indices.insert(mesh.indices.end(), {i, next, next + kAround, i, next + kAround, i + kAround});
    }
    return makeMesh(std::move(mesh));
}

void addOccluders(Scene& scene, Shading shading) {
    const MaterialId coral = scene.addMaterial(paint(shading, {0.88f, 0.25f, 0.22f}, 0.3f));
    const NodeId orbit = addTurntable(scene, {-1.3, 1.0, 0}, kUp, 8);
    scene.setName(scene.add(Shape{sphereMesh(0.55f, 32), coral}, {.translation = {-1.7, 0, 0.9}}, orbit), "Sphere");

    const MaterialId navy = scene.addMaterial(paint(shading, {0.26f, 0.32f, 0.5f}, 0.4f));
    const NodeId spin = addTurntable(scene, {2.3, 1.5, 0}, {0.3, 1, 0.2}, 12);
    const Transform onCorner{.rotation = glm::angleAxis(0.9, glm::normalize(glm::dvec3(1, 0.3, 1)))};
    scene.setName(scene.add(Shape{boxMesh(glm::vec3(1.2f)), navy}, onCorner, spin), "Box");

    Material glaze = paint(shading, {0.78f, 0.92f, 0.95f}, 0.3f);
    glaze.doubleSided = true;
    const NodeId vase = scene.add(Shape{vaseMesh(), scene.addMaterial(glaze)}, {.translation = {-1.3, 0, 0}});
    scene.setName(vase, "Vase");
    loop(scene, vase, Property::morphWeights, 4, {{1}, {0.85f}, {0.5f}, {0.15f}, {0}, {0.15f}, {0.5f}, {0.85f}, {1}});
}

void addLights(Scene& scene) {
    const Light sun{.type = LightType::sun, .color = {0.12f, 1.0f, 0.85f}, .intensity = 0.8f};
    scene.setName(scene.add(sun, lookAt({-1.5, 7, 5}, {0, 0, 0})), "Sun");

    const Mesh bulb = sphereMesh(0.05f, 16);
    const Light cool{.type = LightType::point, .color = {0.04f, 0.18f, 1.0f}, .intensity = 120};
    const NodeId orbit = addTurntable(scene, {1.5, 3.8, 4.8}, kUp, 12);
    scene.setName(addLamp(scene, cool, bulb, {.translation = {1.3, 0, 0}}, orbit), "Cool point");

    const Light warm{.type = LightType::spot,
                     .color = {1.0f, 0.42f, 0.08f},
                     .intensity = 900,
                     .innerCone = 0.29f,
                     .outerCone = 0.37f};
    const glm::dvec3 mount(-5, 5, 9.5);
    const NodeId spot = addLamp(scene, warm, bulb, {.translation = mount});
    scene.setName(spot, "Warm spot");
    loopRotation(scene, spot, 24, [&](double lap) {
        return lookAt(mount, {0.1 - 0.8 * std::cos(2 * kTurn * lap), 1.0, -0.5}).rotation;
    });
}

} // namespace

Scene shadowScene(Shading shading) {
    Scene scene;
    addStage(scene, shading);
    addOccluders(scene, shading);
    addLights(scene);
    return scene;
}

} // namespace gnomon::demos
