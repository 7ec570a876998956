#include "app/bench_report.hpp"

#include "app/json.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <sys/resource.h>

namespace gnomon::app {
namespace {

using Figures = std::vector<std::pair<std::string, double>>;

double toThousandths(double value) {
    return std::round(value * 1000.0) / 1000.0;
}

Figures countersOf(const FrameStats& stats) {
    Figures figures{{"visible_lights", stats.visibleLights},
                    {"cascades", stats.cascades},
                    {"slices_drawn", stats.slicesDrawn},
                    {"slices_cached", stats.slicesCached},
                    {"slices_throttled", stats.slicesThrottled},
                    {"static_layers", stats.staticLayers},
                    {"nodes_updated", stats.nodesUpdated},
                    {"bounds_tested", stats.boundsTested},
                    {"shadow_bytes", stats.shadowBytes},
                    {"shadow_bytes_used", stats.shadowBytesUsed},
                    {"mesh_bytes", stats.meshBytes},
                    {"texture_bytes", stats.textureBytes},
                    {"gl_objects", stats.glObjects}};
    const auto addDraws = [&figures](const std::string& name, const DrawCount& count) {
        figures.emplace_back(name + "_draws", count.draws);
        figures.emplace_back(name + "_triangles", count.triangles);
    };
    addDraws("camera", stats.camera);
    addDraws("shadow", stats.shadows);
    for (std::size_t i = 0; i < stats.perCascade.size(); ++i)
        addDraws("cascade" + std::to_string(i), stats.perCascade[i]);
    return figures;
}

Figures passTimesOf(const FrameStats& stats) {
    const FrameStats::Times& times = stats.milliseconds;
    return {{"update_ms", times.update},   {"geometry_ms", times.geometry}, {"plan_ms", times.plan},
            {"shadows_ms", times.shadows}, {"lighting_ms", times.lighting}, {"forward_ms", times.forward},
            {"output_ms", times.output}};
}

void addMeans(Json& report, const std::vector<TimedFrame>& frames, Figures (*figuresOf)(const FrameStats&)) {
    Figures sums = figuresOf({});
    for (const TimedFrame& frame : frames) {
        const Figures figures = figuresOf(frame.stats);
        for (std::size_t i = 0; i < sums.size(); ++i) sums[i].second += figures[i].second;
    }
    for (const auto& [name, sum] : sums) report[name] = toThousandths(sum / double(frames.size()));
}

double peakMebibytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return double(usage.ru_maxrss) / 1024.0;
}

} // namespace

std::string benchReport(const BenchRun& run) {
    const std::size_t count = run.frames.size();
    std::vector<double> times(count);
    std::ranges::transform(run.frames, times.begin(), &TimedFrame::milliseconds);
    std::ranges::sort(times);
    const FrameStats& last = run.frames.back().stats;
    Json report{{"renderer", run.renderer},
                {"width", run.size.x},
                {"height", run.size.y},
                {"frames", count},
                {"median_ms", toThousandths(0.5 * (times[(count - 1) / 2] + times[count / 2]))},
                {"mean_ms", toThousandths(std::reduce(times.begin(), times.end()) / double(count))},
                {"p99_ms", toThousandths(times[(99 * count + 99) / 100 - 1])}, // The nearest rank.
                {"max_ms", toThousandths(times.back())},
                {"first_frame_ms", toThousandths(run.firstFrameMilliseconds)},
                {"peak_memory_mib", toThousandths(peakMebibytes())},
                {"lights", last.lights},
                {"shadowed_lights", last.shadowedLights},
                {"exposure", last.exposure}};
    addMeans(report, run.frames, countersOf);
    if (run.passesTimed) addMeans(report, run.frames, passTimesOf);
    return jsonText(report, -1);
}

} // namespace gnomon::app
