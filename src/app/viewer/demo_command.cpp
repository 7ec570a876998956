#include "app/input_files.hpp"
#include "app/renderer_log.hpp"
#include "app/save_picture.hpp"
#include "app/settings_options.hpp"
#include "app/viewer/commands.hpp"
#include "app/viewer/viewer.hpp"
#include "demos/scenes.hpp"

#include <gnomon/headless.hpp>

namespace gnomon::app {
namespace {

constexpr int kMostDemoLamps = 1024;
constexpr glm::ivec2 kDemoWindowSize{960, 540};

class DemoCommand final : public Command {
public:
    [[nodiscard]] Synopsis synopsis() const override {
        return {"demo", "Show moving shadows: in a window, or as a picture with -o.",
                R"(  gnomon demo
  gnomon demo --lights 256
  gnomon demo --time 2.5 -o out.png        needs no display)"};
    }

    void declare(Options& options) override {
        options.count("--lights", lamps_, 1, kMostDemoLamps, "Shows a night scene with this many shadowed lamps.");
        const auto setMaterials = [this](std::string_view text) {
            vrml_ = text == "vrml";
            return vrml_ || text == "pbr";
        };
        options.add({"--materials", "KIND", "pbr, the default, or vrml for the VRML97 lighting equation.", setMaterials,
                     "pbr or vrml"});
        options.number("--time", "SECONDS", setup_.scene.time, {}, "Of the picture. A window starts paused there.");
        options.orVariable("GNOMON_TIME");
        options.path("-o,--output", "FILE", output_, "Saves a .png or .jpg, and opens no window.");
        declareDevice(options, device_);
        setup_.view.declare(options);
        settings_.declare(options);
    }

    int run() override {
        setup_.usualSettings = demos::settings();
        setup_.settings = settings_.resolve(setup_.usualSettings);
        setup_.view.check(setup_.scene.load.limits.outputPixels);
        return output_.empty() ? showWindow() : savePictureOnly();
    }

private:
    [[nodiscard]] Source source() const {
        Source source{.name = "demo", .command = {"demo"}, .options = setup_.scene};
        if (lamps_ > 0) source.command.insert(source.command.end(), {"--lights", std::to_string(lamps_)});
        if (vrml_) source.command.insert(source.command.end(), {"--materials", "vrml"});
        source.build = [lamps = lamps_, shading = vrml_ ? Shading::vrml : Shading::metallicRoughness] {
            return lamps > 0 ? demos::nightScene(lamps, shading) : demos::shadowScene(shading);
        };
        return source;
    }

    int showWindow() {
        const auto switchMaterials = [this](Workspace& workspace) {
            vrml_ = !vrml_;
            workspace.document.open(source(), false);
        };
        const auto materials = [this](const Workspace& /*workspace*/) {
            return std::string("Materials: ") + (vrml_ ? "VRML97" : "PBR");
        };
        setup_.shortcuts = {{{"4"}, "Materials: PBR, VRML97", switchMaterials, materials}};
        setup_.source = source();
        setup_.usualSize = kDemoWindowSize;
        try {
            runViewer(setup_);
        } catch (const window::NoDisplay& error) {
            throw DeviceError(std::string(error.what()) + ". Without one, use: gnomon demo --time 0 -o out.png");
        }
        return kSuccess;
    }

    [[nodiscard]] int savePictureOnly() const {
        checkPictureName(output_);
        InputFiles inputs;
        inputs.addFrom(setup_.settings);
        inputs.checkOutput(output_);

        Scene scene = source().build();
        scene.setTime(setup_.scene.time.value_or(0.0));
        const Shot shot(scene, setup_.view, setup_.settings.up);
        const View view = shot.view(scene);
        RendererLog log(standardErrorLog(), false);
        const HeadlessContext context(device_);
        Renderer renderer(context.loader(), setup_.settings, log.sink());
        Image image = renderer.render(scene, view, shot.size()).color;
        if (log.takeSpoilt()) return kFailure;
        savePicture(output_, {std::move(image), describePicture(renderer, scene, view)});
        return kSuccess;
    }

    int lamps_ = 0;
    bool vrml_ = false;
    std::filesystem::path output_;
    std::string device_ = "auto";
    SettingsOptions settings_;
    ViewerSetup setup_;
};

} // namespace

std::unique_ptr<Command> demoCommand() {
    return std::make_unique<DemoCommand>();
}

} // namespace gnomon::app
