#include "plan/light_planner.hpp"

#include "plan/parallel.hpp"

#include <algorithm>

namespace gnomon {
namespace {

// Shares of the memory left for lamps. Sizes aim at the first, so that there is room for hysteresis up to the second.
constexpr double kComfortableFill = 0.7;
constexpr double kFullFill = 0.9;
constexpr double kScaleStep = 0.8;
// Of the lamps that keep their shadows when memory is short, the least important fade out.
constexpr double kFadingShare = 0.15;
constexpr float kRangeFade = 0.2f;
constexpr std::size_t kLampsWorthThreads = 3;
constexpr std::int64_t kSmallestArea = std::int64_t(kSmallestSlice) * kSmallestSlice;

std::int64_t areaOf(std::span<const SliceRequest> requests) {
    std::int64_t area = 0;
    for (const SliceRequest& request : requests) area += std::int64_t(request.grid.size) * request.grid.size;
    return area;
}

std::int64_t leastAreaOf(const LampSurvey& survey) {
    return kSmallestArea *
           std::ranges::count_if(survey.demand, [](const FaceDemand& face) { return !face.extent.empty(); });
}

float shadowStrength(const LightEntry& entry, const Eye& eye, const PlanContext& context) {
    if (!castsShadows(entry.light, context.settings->shadows, context.viewpointShutIn)) return 0.0f;
    const ShadowOptions& options = entry.light.shadow;
    const float strength = options.strength * context.settings->shadowStrength;
    if (options.maxVisibleRange <= 0.0f || entry.light.type == LightType::sun) return strength;
    const auto left = float(1.0 - glm::distance(entry.position, eye.position) / options.maxVisibleRange);
    return strength * std::clamp(left / kRangeFade, 0.0f, 1.0f);
}

} // namespace

const LightPlan& LightPlanner::plan(SceneTables& tables, const Receivers& receivers, PlanContext context,
                                    FrameStats& stats) {
    context.frame = ++frame_;
    const std::pair standpoint{receivers.eye().position, receivers.eye().pixelStep};
    context.onlyTurning = std::exchange(standpoint_, standpoint) == standpoint && !context.still;
    followEdits(tables, context, stats);
    std::vector<LampSurvey> surveys = surveyLamps(tables.lights, receivers, context, stats);

    requests_.clear();
    requestSuns(tables, receivers, !surveys.empty(), context);
    requestLamps(surveys, tables.lights, context);
    if (context.settings->debugView == DebugView::shadowMaps)
        for (SliceRequest& request : requests_) request.wanted = ~CellMask{};
    plan_.jobs.scrolls = placeSlices(requests_, allocator_, [this] { return allSlices(); }, frame_);
    plan_.jobs.build(scheduleRedraws(requests_, allocator_, context, stats), tables, allocator_.layerSize(), context,
                     stats);
    writeRecords(surveys, tables.lights, receivers, context);

    plan_.toSummarise.clear();
    const double tiles = double(receivers.count(0).x) * receivers.count(0).y;
    if (double(plan_.records.lists.size()) > (1.0 + context.lampsWorthHiding) * tiles && context.settings->shadowCache)
        for (const SliceRequest& request : requests_)
            if (request.cascade < 0 && !request.lightMoving && request.slice->summaryDue)
                plan_.toSummarise.push_back(request.slice);

    stats.lights = tables.lights.count();
    stats.shadowedLights =
        tables.lights.castingCount(context.settings->shadows, context.viewpointShutIn) - plan_.deniedShadows;
    stats.visibleLights = int(surveys.size()) + int(std::ranges::count_if(tables.lights.suns(), [&](std::uint32_t sun) {
                              return bool(tables.lights[sun].node);
                          }));
    stats.cascades = plan_.records.cascades;
    return plan_;
}

void LightPlanner::followEdits(SceneTables& tables, const PlanContext& context, FrameStats& stats) {
    for (const LightTable::Edit& edit : tables.lights.takeEdits()) {
        const bool sun = tables.lights.suns().contains(edit.index);
        if (edit.removed || !sun) suns_.erase(edit.index);
        std::unique_ptr<LampShadow>& lamp = grownTo(lamps_, edit.index);
        if (edit.removed || sun)
            lamp.reset();
        else if (lamp)
            lamp->follow(tables.lights[edit.index], context);
    }
    const std::vector<Disturbance> disturbances = tables.takeDisturbances();
    if (allocator_.used() == 0) return;
    std::vector<std::uint32_t> near;
    for (const Disturbance& disturbance : disturbances) {
        for (auto& sun : suns_)
            for (Slice& slice : sun.second.cascades) slice.disturb(disturbance, frame_);
        near.clear();
        stats.boundsTested += tables.lights.lampsIn(Volume::around(disturbance.box), near);
        for (const std::uint32_t index : near)
            if (index < lamps_.size() && lamps_[index])
                for (Slice& slice : lamps_[index]->faces) slice.disturb(disturbance, frame_);
    }
}

std::vector<LampSurvey> LightPlanner::surveyLamps(const LightTable& lights, const Receivers& receivers,
                                                  const PlanContext& context, FrameStats& stats) {
    std::vector<std::uint32_t> inView;
    stats.boundsTested += lights.lampsIn(receivers.eye().volume(), inView);
    std::ranges::sort(inView);
    std::vector<LampSurvey> surveys(inView.size());
    for (std::size_t i = 0; i < inView.size(); ++i) {
        LampSurvey& survey = surveys[i];
        survey.light = inView[i];
        survey.shadowStrength = shadowStrength(lights[survey.light], receivers.eye(), context);
        if (survey.shadowStrength <= 0.0f) continue;
        std::unique_ptr<LampShadow>& shadow = grownTo(lamps_, survey.light);
        if (!shadow) {
            shadow = std::make_unique<LampShadow>();
            shadow->follow(lights[survey.light], context);
        }
        survey.shadow = shadow.get();
    }
    forEachIndex(surveys.size(), kLampsWorthThreads, [&](std::size_t i) {
        const LightEntry& lamp = lights[surveys[i].light];
        const bool ambient = lamp.light.vrml && lamp.light.vrml->ambientIntensity > 0.0f;
        const bool mayHide = context.allReceive && surveys[i].shadowStrength >= 1.0f && !ambient;
        surveyLamp(lamp, lampReach(lamp.light, context.exposure, std::size_t(lights.count())), receivers, context,
                   mayHide, surveys[i]);
    });
    std::erase_if(surveys, [](const LampSurvey& survey) { return survey.tiles.empty(); });
    return surveys;
}

void LightPlanner::requestSuns(const SceneTables& tables, const Receivers& receivers, bool lampsToo,
                               const PlanContext& context) {
    const Eye& eye = receivers.eye();
    const std::int64_t room = allocator_.capacity() / (lampsToo ? 2 : 1);
    std::int64_t slices = 0;
    for (const std::uint32_t index : tables.lights.suns()) {
        const bool fits = (slices + kMostCascades) * kSmallestArea <= room;
        if (fits && shadowStrength(tables.lights[index], eye, context) > 0.0f) {
            suns_.try_emplace(index);
            slices += kMostCascades;
        } else {
            suns_.erase(index);
        }
    }
    if (suns_.empty() || receivers.empty()) return;

    const Bounds scene = tables.tree().bounds();
    const double farthest = glm::length(glm::max(scene.max - eye.position, eye.position - scene.min));
    splits_ = chooseSplits(receivers, std::min(farthest, context.cameraFar * eye.cornerStretch()), splits_, context);
    int largest = allocator_.layerSize();
    while (slices * largest * largest > room) largest /= 2;
    for (auto& [index, shadow] : suns_)
        shadow.request(tables.lights[index], receivers, splits_, scene, largest, context, requests_);
}

// Under pressure sizes that were kept go first, then resolution, and last of all whole shadows.
void LightPlanner::requestLamps(std::vector<LampSurvey>& surveys, const LightTable& lights,
                                const PlanContext& context) {
    const std::size_t cascades = requests_.size();
    const auto room = double(allocator_.capacity() - areaOf(requests_));
    denyShadows(surveys, std::int64_t(kFullFill * room));
    const auto request = [&](double scale, bool frugal) {
        requests_.resize(cascades);
        for (const LampSurvey& survey : surveys)
            if (survey.shadow != nullptr)
                survey.shadow->request(lights[survey.light], survey.demand, scale, frugal, allocator_.layerSize(),
                                       context, requests_);
        return double(areaOf(std::span(requests_).subspan(cascades)));
    };
    if (request(1.0, false) <= kFullFill * room) return;
    const double smallest = double(kSmallestArea) * double(requests_.size() - cascades);
    double scale = 1.0;
    while (request(scale, true) > std::max(kComfortableFill * room, smallest)) scale *= kScaleStep;
}

void LightPlanner::denyShadows(std::vector<LampSurvey>& surveys, std::int64_t texels) {
    plan_.deniedShadows = 0;
    std::vector<LampSurvey*> casting;
    std::int64_t needed = 0;
    for (LampSurvey& survey : surveys) {
        if (survey.shadow != nullptr) casting.push_back(&survey);
        needed += leastAreaOf(survey);
    }
    if (needed <= texels) return;

    std::ranges::stable_sort(casting, std::greater{}, &LampSurvey::importance);
    for (; needed > texels; casting.pop_back()) {
        needed -= leastAreaOf(*casting.back());
        casting.back()->shadow = nullptr;
        ++plan_.deniedShadows;
    }
    const double fading = std::min(kFadingShare * double(casting.size()), double(plan_.deniedShadows));
    for (std::size_t i = 0; i < casting.size(); ++i)
        casting[i]->shadowStrength *= float(std::min(double(casting.size() - i) / (fading + 1.0), 1.0));
}

void LightPlanner::writeRecords(std::span<const LampSurvey> surveys, const LightTable& lights,
                                const Receivers& receivers, const PlanContext& context) {
    plan_.records = {};
    const auto addSun = [&](std::uint32_t index, const SunShadow* shadow) {
        plan_.records.addSun(lights[index], shadow, splits_, lights.scopesLitBy(lights[index].light), receivers.eye(),
                             context);
    };
    if (!receivers.empty()) {
        for (const auto& [index, shadow] : suns_) addSun(index, &shadow);
        for (const std::uint32_t index : lights.suns())
            if (!suns_.contains(index)) addSun(index, nullptr);
    }
    plan_.records.addLamps(surveys, lights, receivers, context);
}

std::vector<Slice*> LightPlanner::allSlices() {
    std::vector<Slice*> slices;
    for (auto& sun : suns_)
        for (Slice& slice : sun.second.cascades) slices.push_back(&slice);
    for (const auto& lamp : lamps_)
        if (lamp)
            for (Slice& slice : lamp->faces) slices.push_back(&slice);
    return slices;
}

} // namespace gnomon
