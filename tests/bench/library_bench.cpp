// The scenegraph without a GL context. Each edit is timed with a reader following it, as a renderer would.
#include "scene/change_feed.hpp"
#include "scene/deform.hpp"
#include "scene/staging.hpp"

#include <benchmark/benchmark.h>
#include <gnomon/framing.hpp>

namespace gnomon {
namespace {

Transform gridPlace(std::size_t index, double height = 0.0) {
    const std::size_t row = index / 300;
    return {.translation = {double(index % 300), height, double(row)}};
}

/// A scene with a reader, and a field of balls.
struct Field {
    Scene scene;
    ChangeFeed feed;
    Shape ball{sphereMesh(0.4f, 24)};
    std::vector<NodeId> nodes;

    explicit Field(std::int64_t count) {
        feed.read(scene);
        fill(count);
    }
    void fill(std::int64_t count) {
        while (std::ssize(nodes) < count) nodes.push_back(scene.add(ball, gridPlace(nodes.size())));
        feed.read(scene);
    }
    void clear() {
        for (const NodeId node : nodes) scene.remove(node);
        nodes.clear();
        feed.read(scene);
    }
};

void createNodes(benchmark::State& state) {
    std::optional<Field> field;
    while (state.KeepRunning()) {
        field.emplace(state.range());
        state.PauseTiming();
        field.reset();
        state.ResumeTiming();
    }
}

void removeNodes(benchmark::State& state) {
    Field field(0);
    while (state.KeepRunning()) {
        state.PauseTiming();
        field.fill(state.range());
        state.ResumeTiming();
        field.clear();
    }
}

void moveNodes(benchmark::State& state) {
    Field field(state.range());
    double height = 0.0;
    while (state.KeepRunning()) {
        height += 1.0;
        for (std::size_t i = 0; i < field.nodes.size(); ++i)
            field.scene.setTransform(field.nodes[i], gridPlace(i, height));
        field.feed.read(field.scene);
    }
}

void moveOneNodeOf(benchmark::State& state) {
    Field field(state.range());
    double height = 0.0;
    while (state.KeepRunning()) {
        height += 1.0;
        field.scene.setTransform(field.nodes[0], gridPlace(0, height));
        field.feed.read(field.scene);
    }
}

void playChannels(benchmark::State& state) {
    Field field(state.range());
    Channel turn{.property = Property::rotation};
    for (int key = 0; key < 100; ++key) {
        turn.times.push_back(float(key) / 30.0f);
        turn.values.insert(turn.values.end(), {0.0f, std::sin(0.1f * float(key)), 0.0f, std::cos(0.1f * float(key))});
    }
    Animation animation;
    for (const NodeId node : field.nodes) animation.channels.emplace_back(turn).node = node;
    field.scene.addAnimation(std::move(animation));
    while (state.KeepRunning()) {
        field.scene.setTime(field.scene.time() + 1.0 / 60.0);
        field.feed.read(field.scene);
    }
}

/// Each has 5,151 vertices with normals, and four of 50 joints for each.
void skinCharacters(benchmark::State& state) {
    constexpr std::size_t kJoints = 50;
    const Mesh ball = sphereMesh(1.0f, 100);
    MeshData data{.positions = ball->positions, .normals = ball->normals, .indices = ball->indices, .influences = {{}}};
    for (std::size_t i = 0; i < data.positions.size(); ++i) {
        data.influences[0].joints.emplace_back((glm::uvec4(0, 1, 2, 3) + unsigned(i / 100)) % unsigned(kJoints));
        data.influences[0].weights.emplace_back(0.25f);
    }
    Scene scene;
    const NodeId body = scene.add(Shape{makeMesh(std::move(data))});
    Skin skin{.inverseBind = {kJoints, glm::mat4(1.0f)}};
    for (std::size_t i = 0; i < kJoints; ++i) skin.joints.push_back(scene.addNode(gridPlace(i)));
    scene.setSkin(body, std::move(skin));
    PosedVertices posed;
    while (state.KeepRunning()) {
        for (int i = 0; i < state.range(); ++i) deform(*scene.shapes(body)[0].mesh, poseOf(scene, body), posed);
    }
}

void frameNodes(benchmark::State& state) {
    const Field field(state.range());
    while (state.KeepRunning()) benchmark::DoNotOptimize(frameScene(field.scene, {1280, 720}));
}

void frameAndStageTriangles(benchmark::State& state) {
    Scene scene;
    scene.add(Shape{sphereMesh(1.0f, int(std::sqrt(state.range())))});
    scene.add(Light{}, gridPlace(0, 3.0));
    while (state.KeepRunning()) {
        benchmark::DoNotOptimize(frameScene(scene, {1280, 720}));
        benchmark::DoNotOptimize(stageScene(scene, {}));
    }
}

/// As many lamps as balls.
void stageLights(benchmark::State& state) {
    Field field(state.range());
    for (std::size_t i = 0; i < field.nodes.size(); ++i) field.scene.add(Light{}, gridPlace(i, 2.0));
    field.scene.add(Camera{}, lookAt({20.0, 3.0, 3.0}, {20.0, 0.0, 1.0}));
    while (state.KeepRunning()) benchmark::DoNotOptimize(stageScene(field.scene, {}));
}

BENCHMARK(createNodes)->Arg(100'000)->Arg(1'000'000)->Unit(benchmark::kMillisecond);
BENCHMARK(moveNodes)->Arg(100'000)->Unit(benchmark::kMillisecond);
BENCHMARK(removeNodes)->Arg(100'000)->Unit(benchmark::kMillisecond);
BENCHMARK(moveOneNodeOf)->Arg(1'000)->Arg(100'000);
BENCHMARK(playChannels)->Arg(2'000)->Unit(benchmark::kMillisecond);
BENCHMARK(skinCharacters)->Arg(200)->Unit(benchmark::kMillisecond);
BENCHMARK(frameNodes)->Arg(1'000)->Arg(1'000'000)->Unit(benchmark::kMillisecond);
BENCHMARK(frameAndStageTriangles)->Arg(100'000)->Arg(16'000'000)->Unit(benchmark::kMillisecond);
BENCHMARK(stageLights)->Arg(100)->Arg(10'000)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace gnomon
