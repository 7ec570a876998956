#include "reference/record.hpp"

#include "core/text.hpp"

#include <cmath>
#include <gnomon/error.hpp>
#include <gnomon/reference.hpp>
#include <gnomon/settings_table.hpp>
#include <gnomon/version.hpp>
#include <spdlog/fmt/fmt.h>

namespace gnomon {
namespace {

std::string recordKey(std::string_view name) {
    return fmt::format("{}{}", kRecordPrefix, name);
}

std::string describeView(const View& view) {
    // Rounded, so that the last bits of a sine do not show up as a difference.
    const auto triple = [](const glm::dvec4& exact) {
        const glm::dvec4 v = glm::round(exact * 1e6) / 1e6 + 0.0;
        return fmt::format("{:g},{:g},{:g}", v.x, v.y, v.z);
    };
    const Camera& lens = view.camera;
    return fmt::format("at {} facing {} up {} {} {:g}", triple(view.pose[3]), triple(-view.pose[2]),
                       triple(view.pose[1]), lens.orthographic ? "half-height" : "fov",
                       lens.orthographic ? lens.halfHeight : glm::degrees(lens.yfov));
}

} // namespace

Metadata describePicture(const Renderer& renderer, const Scene& scene, const View& view) {
    Settings settings = renderer.settings();
    settings.autoExposure = settings.exposure > 0.0f ? 0.0f : renderer.stats().exposure;
    settings.environment = std::filesystem::path(settings.environment).filename().string();
    const DeviceInfo device = renderer.device();
    Metadata metadata{{"Software", fmt::format("Gnomon {}", version())},
                      {recordKey("driver"), fmt::format("{}, OpenGL {}", device.renderer, device.version)},
                      {recordKey("time"), fmt::format("{:.9g}", scene.time())},
                      {recordKey("camera"), describeView(view)}};
    for (const Setting& setting : settingsTable()) metadata[recordKey(setting.name)] = setting.print(settings);
    return metadata;
}

std::optional<float> meteredExposure(const Metadata& metadata) {
    const auto entry = metadata.find(recordKey("auto-exposure"));
    const auto exposure = entry == metadata.end() ? std::nullopt : parseNumber<float>(entry->second);
    return exposure > 0.0f && std::isfinite(*exposure) ? exposure : std::nullopt;
}

Settings withRecordedExposure(Settings settings, const std::filesystem::path& reference) {
    if (settings.exposure > 0.0f || settings.autoExposure > 0.0f) return settings;
    try {
        settings.autoExposure = meteredExposure(loadMetadata(reference)).value_or(0.0f);
    } catch (const FileError&) {
        return settings; // `checkReference` says what is wrong with it.
    }
    return settings;
}

Picture renderForReference(Renderer& renderer, Scene& scene, const View& view, glm::ivec2 size,
                           const std::filesystem::path& reference, const ReferenceOptions& options) {
    const Settings before = renderer.settings();
    if (!options.update) renderer.setSettings(withRecordedExposure(before, reference));
    try {
        Picture picture{renderer.render(scene, view, size).color, describePicture(renderer, scene, view)};
        renderer.setSettings(before);
        return picture;
    } catch (...) {
        renderer.setSettings(before);
        throw;
    }
}

} // namespace gnomon
