// The scene of `gnomon demo --lights N`. Most of it stands still, so a frame redraws only the few shadow maps that
// a ball or a turning ring touches.
#include "props.hpp"
#include "scenes.hpp"

#include <array>

namespace gnomon::demos {
namespace {

constexpr double kSpacing = 6.0;
constexpr int kPillars = 9;
constexpr float kLapSeconds = 24.0f;

/// Amber and rose, with here and there a cold lamp.
glm::vec3 lampColor(int column, int row) {
    constexpr std::array<glm::vec3, 7> kColors{{{1.0f, 0.50f, 0.14f},
                                                {1.0f, 0.20f, 0.16f},
                                                {0.10f, 0.62f, 0.90f},
                                                {1.0f, 0.66f, 0.30f},
                                                {1.0f, 0.36f, 0.08f},
                                                {0.52f, 0.28f, 1.0f},
                                                {1.0f, 0.58f, 0.20f}}};
    return kColors.at(std::size_t(column + 3 * row) % kColors.size());
}

void addPillars(Scene& scene, NodeId ring, const Shape& pillar, double turn) {
    for (int i = 0; i < kPillars; ++i) {
        const glm::dquat around = glm::angleAxis(glm::two_pi<double>() * (i + turn) / kPillars, glm::dvec3(0, 1, 0));
        scene.add(pillar, {.translation = around * glm::dvec3(0.8, 0.75, 0), .rotation = around}, ring);
    }
}

/// Each ball circles one lamp, along the lanes between it and its neighbours.
void addBall(Scene& scene, const Shape& ball, const glm::dvec3& lamp, int index) {
    const NodeId orbit = addTurntable(scene, lamp, {0, index % 2 == 0 ? 1 : -1, 0}, kLapSeconds / 2);
    const double angle = 2.4 * index + 2.2;
    scene.add(ball, {.translation = {2.3 * std::sin(angle), 0.5, 2.3 * std::cos(angle)}}, orbit);
}

} // namespace

Scene nightScene(int lamps, Shading shading) {
    Scene scene;
    const int columns = int(std::ceil(std::sqrt(lamps)));
    const double width = kSpacing * columns;
    Material pale = paint(shading, {0.82f, 0.81f, 0.80f}, 0.85f);
    pale.emissive = glm::vec3(paint(shading, {0.07f, 0.10f, 0.22f}, 1).baseColor); // The blue of the night.
    const MaterialId stone = scene.addMaterial(pale);
    const Shape pillar{boxMesh({0.12f, 1.5f, 0.2f}), scene.addMaterial(paint(shading, glm::vec3(0.5f), 0.9f))};
    const Shape post{cylinderMesh(0.02f, 1.4f, 6), scene.addMaterial(paint(shading, glm::vec3(0.2f), 0.5f))};
    pale.emissive *= 3.0f; // So that a ball shows from its unlit side too.
    const Shape ball{sphereMesh(0.5f, 20), scene.addMaterial(pale)};
    const Mesh bulb = sphereMesh(0.11f, 12);

    const glm::dvec3 middle = 0.5 * (width - kSpacing) * glm::dvec3(-1, 0, -1);
    scene.setName(scene.add(Shape{planeMesh(glm::vec2(width + 200)), stone}, {.translation = middle}), "Ground");
    for (int i = 0; i < lamps; ++i) {
        const int column = i % columns;
        const int row = i / columns;
        const glm::dvec3 foot = -kSpacing * glm::dvec3(column, 0, row);
        const Light light{.color = lampColor(column, row), .intensity = 24, .range = 5.5f};
        scene.setName(addLamp(scene, light, bulb, {.translation = foot + glm::dvec3(0, 1.8, 0)}),
                      "Lamp " + std::to_string(i + 1));
        scene.add(post, {.translation = foot + glm::dvec3(0, 0.7, 0)});
        const int kind = (column + 2 * row) % 11;
        const NodeId ring = kind == 0 ? addTurntable(scene, foot, {0, 1, 0}, kLapSeconds)
                                      : scene.addNode({.translation = foot}, {}, "Ring");
        addPillars(scene, ring, pillar, 0.37 * i);
        if (kind == 0 || kind == 3) addBall(scene, ball, foot, i);
    }
    // From over the nearest corner, higher for a wider field.
    const double height = 4.0 + 1.2 * std::sqrt(width);
    const glm::dvec3 target = std::min(0.3 * (width - kSpacing), 0.7 * height) * glm::dvec3(-1, 0, -1);
    scene.setName(scene.add(Camera{.yfov = 0.7}, lookAt(target + height * glm::dvec3(0.7, 0.72, 1.25), target)),
                  "Corner");
    return scene;
}

} // namespace gnomon::demos
