// Whole frames at default settings, on the first GPU or else in software.
// usage: frame_bench [--benchmark_filter=REGEX] [FRAMES]
#include "bench/frame_scenes.hpp"
#include "demos/scenes.hpp"

#include <benchmark/benchmark.h>
#include <gnomon/framing.hpp>
#include <gnomon/headless.hpp>
#include <iostream>

namespace gnomon::bench {
namespace {

constexpr int kWarmUpFrames = 3;

struct Case {
    std::string name;
    std::function<void(SceneMaker&)> build;
    Material finish{};
    Settings settings{};
    glm::ivec2 size{1280, 720};

    /// Without `build`, that of `gnomon demo`.
    [[nodiscard]] Scene scene() const {
        if (!build) return demos::shadowScene(finish.shading);
        Scene made;
        SceneMaker maker(made, finish);
        build(maker);
        return made;
    }
};

std::vector<Case> cases() {
    return {
        {"yard", &SceneMaker::yard},
        {"hall", &SceneMaker::hall},
        {"stage", &SceneMaker::stage},
        {"rooms64", [](SceneMaker& maker) { maker.rooms(8); }},
        {"rooms1024", [](SceneMaker& maker) { maker.rooms(32); }},
        {"unlikeMeshes", &SceneMaker::unlikeMeshes},
        {"crowd", &SceneMaker::crowd},
        {"hallVrml", &SceneMaker::hall, {.shading = Shading::vrml}},
        {"hallBlended", &SceneMaker::hall, {.baseColor = glm::vec4(0.6f), .alphaMode = AlphaMode::blend}},
        {"hallLayered", &SceneMaker::hall, {.clearcoat = 1.0f, .sheenColor = glm::vec3(0.3f), .sheenRoughness = 0.5f}},
        {"hallSoft", &SceneMaker::hall, {}, {.softShadows = true}},
        {"hallGl33", &SceneMaker::hall, {}, {.profile = Profile::gl33}},
        {.name = "demo", .size = {960, 540}},
    };
}

/// An iteration animates, draws, and waits for the driver. Frame i shows the scene at i / 60 seconds.
void timeFrames(benchmark::State& state, const Case& subject, GlLoader loader) {
    Scene scene = subject.scene();
    Renderer renderer(loader, subject.settings);
    const auto draw = [&] { renderer.drawOffscreen(scene, defaultView(scene, subject.size), subject.size); };
    for (int i = 0; i < kWarmUpFrames; ++i) draw();

    std::int64_t slices = 0;
    std::int64_t triangles = 0;
    while (state.KeepRunning()) {
        scene.setTime(scene.time() + 1.0 / 60.0);
        draw();
        slices += renderer.stats().slicesDrawn;
        triangles += renderer.stats().camera.triangles + renderer.stats().shadows.triangles;
    }
    state.counters["shadowed"] = renderer.stats().shadowedLights;
    state.counters["slices"] = {double(slices), benchmark::Counter::kAvgIterations};
    state.counters["triangles"] = {double(triangles), benchmark::Counter::kAvgIterations};
}

/// From a new renderer to the pixels of a still: shaders, uploads, every shadow map and every sample.
void timeFirstStill(benchmark::State& state, const Case& subject, GlLoader loader) {
    Scene scene = subject.scene();
    while (state.KeepRunning()) {
        Renderer renderer(loader, subject.settings);
        benchmark::DoNotOptimize(renderer.render(scene, defaultView(scene, subject.size), subject.size));
    }
}

void runAll(int frames) {
    const HeadlessContext context;
    benchmark::AddCustomContext("renderer", Renderer(context.loader()).device().renderer);
    const auto add = [&](const std::string& prefix, auto timer, int iterations) {
        for (const Case& subject : cases()) {
            benchmark::RegisterBenchmark((prefix + subject.name).c_str(), timer, subject, context.loader())
                ->Iterations(iterations)
                ->MeasureProcessCPUTime()
                ->Unit(benchmark::kMillisecond);
        }
    };
    add("frame/", timeFrames, frames);
    add("firstStill/", timeFirstStill, 1);
    benchmark::RunSpecifiedBenchmarks();
}

} // namespace
} // namespace gnomon::bench

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    const int frames = argc > 1 ? int(std::strtol(argv[1], nullptr, 10)) : 120;
    if (frames < 1 || argc > 2) {
        std::cerr << "usage: frame_bench [--benchmark_filter=REGEX] [FRAMES]\n";
        return 2;
    }
    gnomon::bench::runAll(frames);
}
