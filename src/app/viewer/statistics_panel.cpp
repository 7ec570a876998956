#include "app/viewer/panels.hpp"
#include "app/viewer/widgets.hpp"

#include <algorithm>
#include <numeric>
#include <spdlog/fmt/fmt.h>

namespace gnomon::app {
namespace {

std::string mebibytes(std::int64_t bytes) {
    return fmt::format("{:.1f} MiB", double(bytes) / (1024.0 * 1024.0));
}

std::string describeDraws(const DrawCount& count) {
    return fmt::format("{} in {} draw{}", grouped(count.triangles), grouped(count.draws), count.draws == 1 ? "" : "s");
}

void layOutFrameTimes(std::span<const float> times) {
    heading("Frame time");
    const auto frames = std::ssize(times) - std::ranges::count(times, 0.0f);
    if (frames == 0) {
        hint("Measured while something moves.");
        return;
    }
    const float mean = std::reduce(times.begin(), times.end()) / float(frames);
    const float slowest = std::ranges::max(times);
    ImGui::PlotHistogram("##times", times.data(), int(times.size()), 0, nullptr, 0.0f, 2.0f * mean,
                         {ImGui::GetContentRegionAvail().x, em(3.5f)});
    figure("Mean", fmt::format("{:.1f} ms, {:.0f} a second", mean, 1000.0f / mean));
    figure("Slowest", fmt::format("{:.1f} ms", slowest));
}

void layOutPassTimes(const FrameStats::Times& times) {
    if (!ImGui::CollapsingHeader("Time by pass")) return;
    hint("On this thread. A driver may do its share later.");
    for (const auto& [name, time] : {std::pair{"Scene changes", times.update},
                                     {"Geometry", times.geometry},
                                     {"Planning", times.plan},
                                     {"Shadow maps", times.shadows},
                                     {"Lighting", times.lighting},
                                     {"Forward", times.forward},
                                     {"Output", times.output}}) {
        figure(name, fmt::format("{:.2f} ms", time));
    }
}

void layOutSlices(const FrameStats& stats) {
    heading("Shadow slices");
    figure("Drawn", grouped(stats.slicesDrawn));
    figure("Cached", grouped(stats.slicesCached));
    figure("Throttled", grouped(stats.slicesThrottled));
    figure("With a static layer", grouped(stats.staticLayers));
}

void layOutDebugViews(Workspace& workspace) {
    heading("Show");
    Settings settings = workspace.settings();
    for (const auto& [label, view] : {std::pair{"The picture", DebugView::none},
                                      {"Cascade colours", DebugView::cascades},
                                      {"The shadow maps", DebugView::shadowMaps},
                                      {"Where one light arrives", DebugView::visibility}}) {
        if (ImGui::RadioButton(label, settings.debugView == view)) settings.debugView = view;
    }
    const std::vector<NodeId> lights = workspace.scene.lights();
    if (settings.debugView == DebugView::visibility && !lights.empty()) {
        const auto name = [&](std::size_t i) { return i < lights.size() ? nodeLabel(workspace.scene, lights[i]) : ""; };
        const auto chosen = dropDown(labelled("Light"), name(std::size_t(settings.debugLight)), lights.size(), name);
        if (chosen) settings.debugLight = int(*chosen);
    }
    if (settings != workspace.settings()) workspace.setSettings(settings);
}

} // namespace

void layOutShadows(Workspace& workspace, SettingsPanel& settings) {
    layOutDebugViews(workspace);
    heading("Cascades");
    for (const char* name : {"cascades", "split-blend", "shadow-distance"}) settings.layOutSetting(workspace, name);
    const FrameStats& stats = workspace.renderer.stats();
    for (int i = 0; i < stats.cascades; ++i) {
        figure(fmt::format("Triangles in {}", i + 1), describeDraws(stats.perCascade.at(std::size_t(i))));
    }
    layOutSlices(stats);
    if (!ImGui::CollapsingHeader("Budget on this driver")) return;
    for (const std::string& line : workspace.renderer.device().budget) hint(line);
}

void layOutStatistics(const Workspace& workspace) {
    const FrameStats& stats = workspace.renderer.stats();
    layOutFrameTimes(workspace.frameMilliseconds);
    heading("Last frame");
    figure("Lights", fmt::format("{}, {} with shadows", grouped(stats.lights), grouped(stats.shadowedLights)));
    figure("Lights in view", grouped(stats.visibleLights));
    figure("Triangles", describeDraws(stats.camera));
    figure("Shadow triangles", describeDraws(stats.shadows));
    layOutSlices(stats);
    heading("Memory");
    figure("Shadow maps", fmt::format("{} of {}", mebibytes(stats.shadowBytesUsed), mebibytes(stats.shadowBytes)));
    figure("Meshes", mebibytes(stats.meshBytes));
    figure("Textures", mebibytes(stats.textureBytes));
    layOutPassTimes(stats.milliseconds);
    const DeviceInfo device = workspace.renderer.device();
    hint(fmt::format("{}, OpenGL {} profile", device.renderer, device.profile));
}

} // namespace gnomon::app
