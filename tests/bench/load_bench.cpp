#include "support/temp_folder.hpp"

#include <benchmark/benchmark.h>
#include <gnomon/load.hpp>

namespace gnomon {
namespace {

/// Loads a .gltf file in which `nodes` nodes share one mesh of `triangles` triangles.
void loadGltfOf(benchmark::State& state) {
    const std::int64_t nodes = state.range(0);
    const std::int64_t vertices = state.range(1) * 3;
    const std::string length = std::to_string(vertices * 12);
    std::string json = R"({"asset": {"version": "2.0"}, "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "buffers": [{"uri": "mesh.bin", "byteLength": )" +
                       length + R"(}],
        "bufferViews": [{"buffer": 0, "byteLength": )" +
                       length + R"(}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": )" +
                       std::to_string(vertices) + R"(}], "nodes": [)";
    for (std::int64_t i = 0; i < nodes; ++i) {
        json += R"({"mesh": 0, "translation": [0.25, 0, )" + std::to_string(i) + (i + 1 < nodes ? "]}," : "]}]}");
    }
    const test::TempFolder folder;
    folder.write("mesh.bin", std::string(std::size_t(vertices) * 12, '\0'));
    const std::filesystem::path file = folder.write("scene.gltf", json);
    for ([[maybe_unused]] auto round : state) {
        Scene scene;
        loadScene(scene, file);
    }
}

BENCHMARK(loadGltfOf)
    ->ArgNames({"nodes", "triangles"})
    ->Args({1, 1})
    ->Args({100'000, 1})
    ->Args({1'000'000, 1})
    ->Args({1, 2'000'000})
    ->Args({1, 20'000'000})
    ->MeasureProcessCPUTime()
    ->Unit(benchmark::kMillisecond);

} // namespace
} // namespace gnomon
