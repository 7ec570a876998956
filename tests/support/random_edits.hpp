#pragma once
#include "support/maths.hpp"

#include <algorithm>
#include <array>

namespace gnomon::test {

/// A texture of 4 x 4 squares whose alpha is `low` and 255 in turn.
inline Texture alphaChecks(std::uint8_t low) {
    Image image(4, 4, glm::u8vec4(255));
    for (int i = 0; i < 16; ++i)
        if ((i + i / 4) % 2 == 0) image.at(i % 4, i / 4).a = low;
    return {.image = std::make_shared<Image>(image), .sampler = {.smoothNear = false, .mipmaps = false}};
}

/// Fills a scene with a floor, four lights and every kind of caster, and then edits it in every way that can
/// change a shadow. The scene stays about the same size.
class RandomEditor {
public:
    RandomEditor(Scene& scene, unsigned seed, const ShadowOptions& lamps = {})
        : scene_(&scene), dice_(seed), lamps_(lamps), mask_(scene.addMaterial(mask())) {
        scene.add(Shape{planeMesh(glm::vec2(14.0f))});
        for (std::size_t i = 0; i < lights_.size(); ++i) {
            lights_.at(i) = scene.addNode();
            changeLight(i);
            moveLight(i);
        }
        for (int i = 0; i < 10; ++i) add();
        scene.add(Shape{meshes_[0], mask_}, place());
        switch_ = scene.addNode();
        for (int i = 0; i < 3; ++i) scene.add(shape(), place(), switch_);
        scene.setGrouping(switch_, Switch{0});
        addDeformed();
    }

    /// Makes one edit, and says which.
    std::string edit() {
        const NodeId node = nodes_[std::size_t(dice_.below(nodes_.size()))];
        const auto light = std::size_t(dice_.below(lights_.size()));
        switch (dice_.below(13)) {
        case 0: scene_->setTransform(node, place()); return "move";
        case 1: nudge(node); return "nudge";
        case 2: changeFlags(node); return "flags";
        case 3: add(); return "add";
        case 4: remove(node); return "remove";
        case 5: reparent(node); return "reparent";
        case 6: scene_->setShapes(node, {shape()}); return "mesh";
        case 7: scene_->setMaterial(mask_, mask()); return "mask";
        case 8: changeLight(light); return "light";
        case 9: moveLight(light); return "move light";
        case 10: scene_->setMorphWeights(morphed_, {float(dice_.between(0.0, 1.0))}); return "morph";
        case 11: scene_->setTransform(joint_, {.translation = dice_.vector(-1.0, 1.0)}); return "skin";
        default: scene_->setGrouping(switch_, Switch{dice_.below(4)}); return "switch";
        }
    }

    /// Some way into the scene, from outside or from among its shapes.
    View view() {
        const glm::dvec3 eye(dice_.between(-7.0, 7.0), dice_.between(2.5, 6.0), dice_.between(3.0, 8.0));
        return {.pose = lookAt(eye, dice_.vector(-2.0, 2.0) * glm::dvec3(1.0, 0.0, 1.0)).matrix()};
    }

private:
    static constexpr std::size_t kMostNodes = 20;

    Transform place() {
        Transform transform = dice_.transform();
        transform.translation.y = dice_.between(0.3, 1.5);
        return transform;
    }

    // Some meshes are new, so that storage is taken and given back.
    Shape shape() {
        const auto kind = std::size_t(dice_.below(meshes_.size() + 1));
        return {kind < meshes_.size() ? meshes_.at(kind) : cylinderMesh(0.3f, 1.5f, 3 + dice_.below(6)),
                dice_.below(4) == 0 ? mask_ : MaterialId{}};
    }

    Material mask() {
        return {.alphaMode = dice_.below(4) == 0 ? AlphaMode::opaque : AlphaMode::mask,
                .alphaCutoff = float(dice_.between(0.1, 0.9)),
                .doubleSided = true,
                .textures = {{TextureSlot::baseColor, alphaChecks(std::uint8_t(dice_.below(200)))}}};
    }

    void add() {
        if (nodes_.size() < kMostNodes) nodes_.push_back(scene_->add(shape(), place()));
    }

    // The first node is never given a parent or removed, so there is always one to edit.
    void remove(NodeId node) {
        if (node == nodes_.front()) return;
        scene_->remove(node);
        std::erase_if(nodes_, [this](NodeId other) { return !scene_->contains(other); });
    }

    void reparent(NodeId node) {
        if (node != nodes_.front())
            scene_->reparent(node, scene_->parent(node) == scene_->root() ? nodes_.front() : scene_->root());
    }

    void nudge(NodeId node) {
        Transform transform = scene_->transform(node);
        transform.translation += dice_.vector(-0.05, 0.05);
        scene_->setTransform(node, transform);
    }

    void changeFlags(NodeId node) {
        scene_->setFlags(
            node,
            {.visible = dice_.below(3) != 0, .castShadows = dice_.below(3) != 0, .mobility = Mobility(dice_.below(3))});
    }

    // The last light alone changes its type or goes out, which keeps the number of shaders small.
    void changeLight(std::size_t index) {
        const bool last = index + 1 == lights_.size();
        Light light{.type = LightType(last ? 1 + dice_.below(2) : int(index)),
                    .color = dice_.vector(0.5, 1.0),
                    .intensity = index == 0 ? 1.0f : 15.0f,
                    .range = dice_.below(2) == 0 ? 0.0f : float(dice_.between(6.0, 12.0)),
                    .outerCone = float(dice_.between(0.5, 1.4)),
                    .enabled = !last || dice_.below(3) != 0,
                    .shadow = index == 0 ? ShadowOptions{} : lamps_};
        light.shadow.backFaces = dice_.below(4) == 0;
        scene_->setLight(lights_.at(index), light);
    }

    void moveLight(std::size_t index) {
        const glm::dvec3 from(dice_.between(-3.0, 3.0), dice_.between(2.5, 5.0), dice_.between(-3.0, 3.0));
        scene_->setTransform(lights_.at(index), lookAt(from, glm::dvec3(0.0)));
    }

    // Two boxes whose tops a morph target and a joint drag about.
    void addDeformed() {
        MeshData box(static_cast<const MeshData&>(*boxMesh()));
        box.morphTargets.resize(1);
        box.influences.resize(1);
        for (const glm::vec3& position : box.positions) {
            const bool top = position.y > 0.0f;
            box.morphTargets[0].positions.push_back(glm::vec3(1.0f, 1.5f, 0.0f) * float(top));
            box.influences[0].joints.emplace_back(int(top), 0, 0, 0);
            box.influences[0].weights.emplace_back(1.0f, 0.0f, 0.0f, 0.0f);
        }
        const Mesh mesh = makeMesh(std::move(box));
        morphed_ = scene_->add(Shape{mesh}, place());
        const NodeId base = scene_->addNode(place());
        joint_ = scene_->addNode({}, base);
        scene_->setSkin(scene_->add(Shape{mesh}), {{base, joint_}, {glm::mat4(1.0f), glm::mat4(1.0f)}});
    }

    Scene* scene_;
    Dice dice_;
    ShadowOptions lamps_;
    std::array<Mesh, 3> meshes_{planeMesh(glm::vec2(1.5f)), boxMesh(), sphereMesh(0.5f, 10)};
    MaterialId mask_;
    std::vector<NodeId> nodes_;
    std::array<NodeId, 4> lights_;
    NodeId switch_;
    NodeId morphed_;
    NodeId joint_;
};

} // namespace gnomon::test
