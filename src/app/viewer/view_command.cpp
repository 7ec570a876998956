#include "app/settings_options.hpp"
#include "app/viewer/commands.hpp"
#include "app/viewer/viewer.hpp"

namespace gnomon::app {
namespace {

class ViewCommand final : public Command {
public:
    [[nodiscard]] Synopsis synopsis() const override {
        return {"view", "Look around a scene in a window. Press ? there for the keys.",
                R"(  gnomon view scenes/courtyard.gltf
  gnomon hall.glb lamps.wrl --soft-shadows
  gnomon view walk.glb --time 1.5          starts paused at that time)"};
    }

    void declare(Options& options) override {
        options.files("SCENE", files_, 0, Options::kAnyNumber, "glTF or VRML files, which make one scene.");
        setup_.view.declare(options);
        setup_.scene.declare(options);
        settings_.declare(options);
    }

    int run() override {
        setup_.settings = settings_.resolve();
        setup_.view.check(setup_.scene.load.limits.outputPixels);
        if (!files_.empty()) setup_.source = sourceOfFiles(files_, setup_.scene);
        try {
            runViewer(setup_);
        } catch (const window::NoDisplay& error) {
            throw DeviceError(std::string(error.what()) + ". Without one, use: gnomon render SCENE -o out.png");
        }
        return kSuccess;
    }

private:
    std::vector<std::filesystem::path> files_;
    SettingsOptions settings_;
    ViewerSetup setup_;
};

} // namespace

std::unique_ptr<Command> viewCommand() {
    return std::make_unique<ViewCommand>();
}

} // namespace gnomon::app
