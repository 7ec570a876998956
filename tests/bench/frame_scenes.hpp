#pragma once
#include <array>
#include <functional>
#include <glm/gtc/constants.hpp>
#include <glm/gtc/quaternion.hpp>
#include <gnomon/scene.hpp>
#include <random>

namespace gnomon::bench {

/// Builds seeded scenes with one camera, whose motion repeats every ten seconds.
class SceneMaker {
public:
    /// Props are made of `finish`, in random colours.
    SceneMaker(Scene& scene, Material finish) : scene_(scene), finish_(std::move(finish)) {
        const std::array meshes{boxMesh(), sphereMesh(0.5f, 24), sphereMesh(0.5f, 32), cylinderMesh(0.5f, 1.0f, 24)};
        for (std::size_t i = 0; i < 24; ++i) props_.push_back({meshes[i % meshes.size()], newPaint()});
        Material plain{.shading = finish_.shading};
        slab_ = {meshes[0], scene_.addMaterial(std::move(plain))};
    }

    /// A sun over 2,000 props, of which 20 move.
    void yard() {
        for (int i = 0; i < 1980; ++i) addProp(anyProp(), {}, 85.0, between(0.5, 2.0));
        for (int i = 0; i < 20; ++i) wander(addProp(anyProp(), {}, 20.0, between(0.5, 1.5)));
        outdoors();
    }

    /// The yard's sun and camera over 10,000 props, no two of which share a mesh.
    void unlikeMeshes() {
        for (int i = 0; i < 10'000; ++i) addProp({lump(), anyProp().material}, {}, 85.0, between(0.3, 1.0));
        outdoors();
    }

    /// A sun and six spots over 400 props, of which 12 move.
    void hall() {
        fillHall(12);
        indoors(false);
    }

    /// The hall with every prop and spot moving, so that no shadow can be kept.
    void stage() {
        fillHall(400);
        indoors(true);
    }

    /// The hall's lights over 200 skinned figures, each with 16 joints that sway.
    void crowd() {
        const Mesh body = figure();
        for (int i = 0; i < 200; ++i) addSkeleton(addProp({body, anyProp().material}, {}, 18.0, 1.0));
        indoors(false);
    }

    /// Roofless rooms seen from above, each with a point light, a spot and 16 props. One in four has a mover.
    void rooms(int columns) {
        const int rows = columns / 2;
        const double width = kRoomSide * columns;
        for (int row = 0; row < rows; ++row) {
            for (int column = 0; column < columns; ++column)
                addRoom(kRoomSide * glm::dvec3(column - 0.5 * (columns - 1), 0.0, row - 0.5 * (rows - 1)));
        }
        finishWith(3.0 * width, {{0.0, 0.55 * width, 0.3 * width}, 3.0}, {{0.0, 0.0, 0.04 * width}, 2.0});
    }

private:
    static constexpr double kTurn = glm::two_pi<double>();
    static constexpr double kRoomSide = 6.0;
    static constexpr int kJoints = 16;

    struct Circle {
        glm::dvec3 center;
        double radius;
        double phase = 0.0;

        [[nodiscard]] glm::dvec3 at(double angle) const {
            return center + radius * glm::dvec3(std::cos(angle + phase), 0.0, std::sin(angle + phase));
        }
    };

    double between(double low, double high) { return std::uniform_real_distribution(low, high)(random_); }
    glm::vec3 tint() { return {between(0.2, 0.9), between(0.2, 0.9), between(0.2, 0.9)}; }
    const Shape& anyProp() { return props_[random_() % props_.size()]; }

    MaterialId newPaint() {
        Material paint = finish_;
        paint.baseColor = {tint(), paint.baseColor.a};
        paint.roughness = float(between(0.3, 0.9));
        return scene_.addMaterial(std::move(paint));
    }

    /// A ball, dented at random.
    Mesh lump() {
        MeshData data = *props_[1].mesh;
        const glm::vec3 waves = 9.0f * tint();
        for (glm::vec3& position : data.positions) position *= 0.9f + 0.1f * std::sin(glm::dot(position, waves));
        return makeMesh(std::move(data));
    }

    /// A spindle whose vertices follow the four joints nearest to their height.
    static Mesh figure() {
        MeshData data = *sphereMesh(0.5f, 64);
        JointInfluences& influences = data.influences.emplace_back();
        for (const glm::vec3& position : data.positions) {
            const auto lowest = unsigned((position.y + 0.5f) * float(kJoints - 4));
            influences.joints.emplace_back(glm::uvec4(0, 1, 2, 3) + lowest);
            influences.weights.emplace_back(0.25f);
        }
        return makeMesh(std::move(data));
    }

    void addSkeleton(NodeId body) {
        Skin skin{.inverseBind = {kJoints, glm::mat4(1.0f)}};
        const double phase = between(0.0, kTurn);
        for (NodeId joint = body; skin.joints.size() < kJoints; skin.joints.push_back(joint)) {
            joint = scene_.addNode({}, joint);
            animate(joint, [&](double angle) {
                return Transform{.rotation = glm::dquat({0.0, 0.0, 0.06 * std::sin(5.0 * angle + phase)})};
            });
        }
        scene_.setSkin(body, std::move(skin));
    }

    /// Stands a shape on the ground, within `spread` metres of `center` along X and Z.
    NodeId addProp(const Shape& shape, const glm::dvec3& center, double spread, double width) {
        const double height = width * between(0.8, 2.2);
        const glm::dvec3 offset{between(-spread, spread), height / 2.0, between(-spread, spread)};
        return scene_.add(shape,
                          {center + offset, glm::dquat({0.0, between(0.0, kTurn), 0.0}), {width, height, width}});
    }

    /// Moves a node through `poseAt` 0 to 2 pi.
    void animate(NodeId node, const std::function<Transform(double)>& poseAt) {
        constexpr int kSteps = 80;
        Channel moves{.node = node, .property = Property::translation};
        Channel turns{.node = node, .property = Property::rotation};
        for (int step = 0; step <= kSteps; ++step) {
            const Transform pose = poseAt(kTurn * step / kSteps);
            const glm::vec3 place(pose.translation);
            const glm::quat turn(pose.rotation);
            moves.times.push_back(10.0f * float(step) / kSteps);
            moves.values.insert(moves.values.end(), {place.x, place.y, place.z});
            turns.values.insert(turns.values.end(), {turn.x, turn.y, turn.z, turn.w});
        }
        turns.times = moves.times;
        motion_.channels.push_back(std::move(moves));
        motion_.channels.push_back(std::move(turns));
    }

    void wander(NodeId prop) {
        const Transform rest = scene_.transform(prop);
        const Circle path{rest.translation, rest.scale.x, between(0.0, kTurn)};
        animate(prop, [&](double angle) { return Transform{path.at(3.0 * angle), rest.rotation}; });
    }

    void fly(NodeId node, const Circle& eye, const Circle& target) {
        animate(node, [&](double angle) { return lookAt(eye.at(angle), target.at(angle)); });
    }

    NodeId addLamp(LightType type, float candela, float range, const Transform& place) {
        return scene_.add(Light{type, tint(), candela, range, 0.56f, 0.7f}, place);
    }

    void addRoom(const glm::dvec3& center) {
        scene_.add(slab_, {.translation = center + glm::dvec3(-0.5, 1.3, -3.0), .scale = {5.0, 2.6, 0.15}});
        scene_.add(slab_, {.translation = center + glm::dvec3(-3.0, 1.3, -0.5), .scale = {0.15, 2.6, 5.0}});
        for (int i = 0; i < 16; ++i) {
            const NodeId prop = addProp(anyProp(), center, 2.3, between(0.25, 0.6));
            if (i == 0 && random_() % 4 == 0) wander(prop);
        }
        addLamp(LightType::point, 8.0f, 6.0f, {center + glm::dvec3{between(-1.0, 1.0), 2.0, between(-1.0, 1.0)}});
        addLamp(LightType::spot, 25.0f, 8.0f, lookAt(center + glm::dvec3(2.4, 2.5, 2.4), center));
    }

    void fillHall(int movers) {
        for (int i = 0; i < 400; ++i) {
            const NodeId prop = addProp(anyProp(), {}, 18.0, between(0.3, 1.0));
            if (i < movers) wander(prop);
        }
    }

    void outdoors() {
        scene_.add(Light{.type = LightType::sun, .intensity = 3.0f}, lookAt({5.0, 4.0, 3.0}, {}));
        finishWith(180.0, {{0.0, 6.0, 0.0}, 8.0}, {{}, 30.0, 1.2});
    }

    void indoors(bool spotsMove) {
        scene_.add(Light{.type = LightType::sun, .intensity = 0.6f}, lookAt({-3.0, 5.0, 2.0}, {}));
        for (int i = 0; i < 6; ++i) {
            const Circle rig{{0.0, 8.0, 0.0}, 12.0, kTurn * i / 6.0};
            const Circle aim{{}, 7.0, rig.phase + 0.5};
            const NodeId spot = addLamp(LightType::spot, 260.0f, 30.0f, lookAt(rig.at(0.0), aim.at(0.0)));
            if (spotsMove) fly(spot, rig, aim);
        }
        finishWith(60.0, {{0.0, 11.0, 0.0}, 18.0}, {{}, 4.0});
    }

    /// Adds the ground and the camera, and starts the motion.
    void finishWith(double groundSide, const Circle& eye, const Circle& target) {
        scene_.add(slab_, {.translation = {0.0, -0.1, 0.0}, .scale = {groundSide, 0.2, groundSide}});
        fly(scene_.add(Camera{.yfov = glm::radians(50.0), .near = 0.2}), eye, target);
        scene_.addAnimation(std::move(motion_));
        scene_.setTime(0.0);
    }

    Scene& scene_;
    Material finish_;
    std::mt19937 random_{1}; // NOLINT(cert-msc32-c, cert-msc51-cpp): every run times the same scene.
    std::vector<Shape> props_;
    Shape slab_;
    Animation motion_;
};

} // namespace gnomon::bench
