#include "gltf/load_gltf.hpp"
#include "support/temp_folder.hpp"

#include <gnomon/error.hpp>

// Any input must load or throw FileError. Another exception, a crash, a leak or a hang is a finding.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace gnomon;
    static const test::TempFolder empty;
    constexpr Limits kSmall{
        .decompressedBytes = 1U << 20U, .nodes = 2000, .vertices = 20'000, .imagePixels = 1U << 16U};
    LoadContext context(empty / "input.glb", {.assetRoot = empty.path(), .limits = kSmall, .log = {}});
    Scene scene;
    Loaded loaded{.root = scene.root()};
    try {
        loadGltf({reinterpret_cast<const char*>(data), size}, scene, loaded, context);
    } catch (const FileError&) {
        return 0;
    }
    scene.setTime(0.7);
    static_cast<void>(scene.bounds());
    return 0;
}
