#include "support/temp_folder.hpp"
#include "vrml/load_vrml.hpp"

#include <gnomon/error.hpp>

// Any input must load or throw FileError. Another exception, a crash, a leak or a hang is a finding.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace gnomon;
    static const test::TempFolder kFolder;
    static const std::filesystem::path kPart = kFolder.write(
        "part.wrl", "PROTO Ball [ field SFFloat r 1 ] { Shape { geometry Sphere { radius IS r } } } Ball {} Fog {}");
    constexpr Limits kSmall{.nodes = 2000, .vertices = 50'000, .imagePixels = 1U << 16U};
    LoadContext context(kFolder / "input.wrl", {.assetRoot = kFolder.path(), .limits = kSmall, .log = {}});
    Scene scene;
    try {
        loadVrml({reinterpret_cast<const char*>(data), size}, scene, scene.root(), context);
    } catch (const FileError&) {
        return 0;
    }
    scene.setTime(0.7);
    static_cast<void>(scene.bounds());
    return 0;
}
