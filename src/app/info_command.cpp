#include "app/command.hpp"
#include "app/console.hpp"
#include "app/inventory.hpp"
#include "app/settings_options.hpp"

#include <algorithm>
#include <gnomon/error.hpp>
#include <gnomon/headless.hpp>
#include <gnomon/version.hpp>
#include <spdlog/fmt/fmt.h>

namespace gnomon::app {
namespace {

void addDevices(Json& report, const std::string& chosen, const Settings& settings) {
    const HeadlessContext context(chosen);
    for (const HeadlessDevice& device : headlessDevices()) {
        Json& devices = report["devices"];
        devices.push_back({{"index", devices.size()}, {"name", device.name}, {"software", device.software}});
    }
    const DeviceInfo info = Renderer(context.loader(), settings).device();
    report["device"] = {{"renderer", info.renderer},
                        {"vendor", info.vendor},
                        {"version", info.version},
                        {"profile", info.profile},
                        {"software", info.software},
                        {"texture_units", info.textureUnits},
                        {"max_texture_size", info.maxTextureSize},
                        {"max_array_layers", info.maxArrayLayers},
                        {"shadow_budget", info.budget}};
}

Json limitsOf(const Limits& limits) {
    return {{"file_bytes", limits.fileBytes}, {"decompressed_bytes", limits.decompressedBytes},
            {"nesting", limits.nesting},      {"nodes", limits.nodes},
            {"vertices", limits.vertices},    {"image_pixels", limits.imagePixels},
            {"lights", limits.lights},        {"output_pixels", limits.outputPixels}};
}

std::string asWords(std::string key) {
    std::ranges::replace(key, '_', ' ');
    return key;
}

/// A value on one line. Fields that are not stated are left out.
std::string asLine(const Json& value) {
    if (value.is_number_float()) return fmt::format("{:g}", value.get<double>());
    if (value.is_string()) return printable(value.get<std::string>());
    if (value.is_boolean()) return value.get<bool>() ? "yes" : "no";
    if (value.empty()) return "none";
    if (!value.is_structured()) return value.dump();
    std::vector<std::string> parts;
    for (const auto& [key, item] : value.items()) {
        if (item.is_null() || asLine(item).empty()) continue;
        parts.push_back(value.is_object() ? asWords(key) + ' ' + asLine(item) : asLine(item));
    }
    return fmt::format("{}", fmt::join(parts, value.is_object() ? ", " : " "));
}

/// The same facts as the JSON, for reading.
std::string asOutline(const Json& object, const std::string& indent) {
    std::string text;
    for (const auto& [key, value] : object.items()) {
        text += indent + asWords(key) + ':';
        if (value.is_object()) {
            text += '\n' + asOutline(value, indent + "  ");
        } else if (value.is_array() && !value.empty() && !value.front().is_number()) {
            for (const Json& item : value) text += fmt::format("\n{}  {}", indent, asLine(item));
            text += '\n';
        } else {
            text += ' ' + asLine(value) + '\n';
        }
    }
    return text;
}

class InfoCommand final : public Command {
public:
    [[nodiscard]] Synopsis synopsis() const override {
        return {"info", "List the devices, limits and shadow budget, and what a scene holds.",
                R"(  gnomon info hall.glb
  gnomon info --texture-units 16 --json)"};
    }

    void declare(Options& options) override {
        options.files("SCENE", files_, 0, Options::kAnyNumber, "glTF or VRML files, which make one scene.");
        options.flag("--json", json_, "Prints JSON.");
        declareDevice(options, device_);
        scene_.declare(options);
        settings_.declare(options);
    }

    int run() override {
        const Settings settings = settings_.resolve();
        const Json scene = files_.empty() ? Json() : inventoryOf(loadScenes(files_, scene_));
        Json report{{"version", version()}};
        try {
            addDevices(report, device_, settings);
        } catch (const DeviceError& error) {
            // A scene's contents need no driver.
            if (files_.empty() || device_ != "auto" || scene_.load.strict) throw;
            standardErrorLog()(Severity::warning, error.what());
        }
        report["limits"] = limitsOf(scene_.load.limits);
        if (!files_.empty()) report["scene"] = scene;
        printResult(json_ ? jsonText(report) : asOutline(report, ""));
        return kSuccess;
    }

private:
    std::vector<std::filesystem::path> files_;
    bool json_ = false;
    std::string device_ = "auto";
    SceneOptions scene_;
    SettingsOptions settings_;
};

} // namespace

std::unique_ptr<Command> infoCommand() {
    return std::make_unique<InfoCommand>();
}

} // namespace gnomon::app
