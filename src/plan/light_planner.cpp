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
constexpr std::size_t kRequestsWorthThreads = 200;
constexpr std::int64_t kSmallestArea = std::int64_t(kSmallestSlice) * kSmallestSlice;

// In the atlas.
std::int64_t areaOf(std::span<const SliceRequest> requests) {
    std::int64_t area = 0;
    for (const SliceRequest& request : requests)
        if (!request.slice->inCube()) area += std::int64_t(request.grid.size) * request.grid.size;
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

void LightPlanner::follow(SceneTables& tables, const PlanContext& context, FrameStats& stats) {
    const std::uint32_t frame = context_.frame + 1;
    context_ = context;
    context_.frame = frame;
    for (const LightTable::Edit& edit : tables.lights.takeEdits()) {
        const bool sun = tables.lights.suns().contains(edit.index);
        if (edit.removed || !sun) suns_.erase(edit.index);
        std::unique_ptr<LampShadow>& lamp = grownTo(lamps_, edit.index);
        if (edit.removed || sun) lamp.reset();
        if (lamp) lamp->follow(tables.lights[edit.index], context_);
    }

    const std::vector<Disturbance> disturbances = tables.takeDisturbances();
    if (allocator_.used() + cubes_.texels() == 0) return;
    std::vector<std::uint32_t> near;
    for (const Disturbance& disturbance : disturbances) {
        for (auto& sun : suns_)
            for (Slice& slice : sun.second.cascades) slice.disturb(disturbance, frame);
        near.clear();
        stats.boundsTested += tables.lights.lampsIn(Volume::around(disturbance.box), near);
        for (const std::uint32_t index : near) {
            if (index >= lamps_.size() || !lamps_[index]) continue;
            for (Slice& slice : lamps_[index]->faces) slice.disturb(disturbance, frame);
        }
    }
}

const DepthJobs& LightPlanner::planSlices(const SceneTables& tables, const Receivers& receivers, FrameStats& stats) {
    const std::pair standpoint{receivers.eye().position, receivers.eye().pixelStep};
    context_.onlyTurning = std::exchange(standpoint_, standpoint) == standpoint && !context_.still;
    if (context_.onlyTurning || context_.frame == 1) restingPlace_ = standpoint.first;
    context_.walked = glm::distance(restingPlace_, standpoint.first);

    std::vector<SliceRequest> cascades;
    startSurveys(tables.lights, receivers.eye(), stats);
    const bool lampsToo = !surveys_.empty();
    bothAtOnce(
        lampsToo, [&] { cascades = requestSuns(tables, receivers, lampsToo); },
        [&] { surveyLamps(tables.lights, receivers); });
    requestLamps(tables.lights, cascades);
    if (context_.settings->debugView == DebugView::shadowMaps)
        for (SliceRequest& request : requests_) request.wanted = ~CellMask{};

    jobs_.scrolls = placeSlices(requests_, allocator_, [this] { return allSlices(); }, context_.frame);
    jobs_.build(scheduleRedraws(requests_, allocator_, context_, stats), tables, allocator_.layerSize(), context_,
                stats);
    return jobs_;
}

const LightPlan& LightPlanner::planLights(const LightTable& lights, const Receivers& receivers, FrameStats& stats) {
    writeRecords(lights, receivers);

    plan_.toSummarise.clear();
    const double tiles = double(receivers.count(0).x) * receivers.count(0).y;
    const bool crowded = double(plan_.records.lists.size()) > (1.0 + context_.lampsWorthHiding) * tiles;
    if (crowded && context_.settings->shadowCache) {
        for (const SliceRequest& request : requests_) {
            if (request.cascade < 0 && !request.lightMoving && request.slice->summaryDue && !request.slice->inCube())
                plan_.toSummarise.push_back(request.slice);
        }
    }

    const auto ownSuns =
        std::ranges::count_if(lights.suns(), [&](std::uint32_t sun) { return bool(lights[sun].node); });
    stats.lights = lights.count();
    stats.shadowedLights =
        lights.castingCount(context_.settings->shadows, context_.viewpointShutIn) - plan_.deniedShadows;
    stats.visibleLights = plan_.records.lamps + int(ownSuns);
    stats.cascades = plan_.records.cascades;
    return plan_;
}

void LightPlanner::startSurveys(const LightTable& lights, const Eye& eye, FrameStats& stats) {
    std::vector<std::uint32_t> inView;
    stats.boundsTested += lights.lampsIn(eye.volume(), inView);
    std::ranges::sort(inView);
    // Surveys and requests are large, so the last frame's are written over.
    surveys_.resize(inView.size());
    auto next = surveys_.begin();
    for (const std::uint32_t index : inView) {
        LampSurvey& survey = *next++;
        survey.light = index;
        survey.shadow = nullptr;
        survey.shadowStrength = shadowStrength(lights[index], eye, context_);
        if (survey.shadowStrength <= 0.0f) continue;
        std::unique_ptr<LampShadow>& shadow = grownTo(lamps_, index);
        if (!shadow) {
            shadow = std::make_unique<LampShadow>();
            shadow->follow(lights[index], context_);
        }
        survey.shadow = shadow.get();
    }
}

void LightPlanner::surveyLamps(const LightTable& lights, const Receivers& receivers) {
    forEachIndex(surveys_.size(), kLampsWorthThreads, [&](std::size_t i) {
        LampSurvey& survey = surveys_[i];
        const LightEntry& lamp = lights[survey.light];
        const bool ambient = lamp.light.vrml && lamp.light.vrml->ambientIntensity > 0.0f;
        const bool mayHide = context_.allReceive && survey.shadowStrength >= 1.0f && !ambient;
        surveyLamp(lamp, lampReach(lamp.light, context_.exposure, std::size_t(lights.count())), receivers, context_,
                   mayHide, survey);
        if (survey.tiles.empty()) survey.shadow = nullptr;
        if (survey.shadow != nullptr && !cubes_.empty())
            survey.cubeSize = survey.shadow->cubeSize(lamp.light, survey.demand, allocator_.layerSize(), context_);
    });
}

std::vector<SliceRequest> LightPlanner::requestSuns(const SceneTables& tables, const Receivers& receivers,
                                                    bool lampsToo) {
    const Eye& eye = receivers.eye();
    const std::int64_t room = allocator_.capacity() / (lampsToo ? 2 : 1);
    std::int64_t slices = 0;
    for (const std::uint32_t index : tables.lights.suns()) {
        const bool fits = (slices + kMostCascades) * kSmallestArea <= room;
        if (fits && shadowStrength(tables.lights[index], eye, context_) > 0.0f) {
            suns_.try_emplace(index);
            slices += kMostCascades;
        } else {
            suns_.erase(index);
        }
    }
    if (suns_.empty() || receivers.empty()) return {};

    const Bounds scene = tables.tree().bounds();
    const double farthest = glm::length(glm::max(scene.max - eye.position, eye.position - scene.min));
    splits_ = chooseSplits(receivers, std::min(farthest, context_.cameraFar * eye.cornerStretch()), splits_, context_);
    int largest = allocator_.layerSize();
    while (slices * largest * largest > room) largest /= 2;
    std::vector<SliceRequest> requests;
    for (auto& [index, shadow] : suns_)
        shadow.request(tables.lights[index], receivers, splits_, scene, largest, context_, requests);
    return requests;
}

// Under pressure sizes that were kept go first, then resolution, and last of all whole shadows.
void LightPlanner::requestLamps(const LightTable& lights, std::span<const SliceRequest> cascades) {
    const auto room = double(allocator_.capacity() - areaOf(cascades));
    denyShadows(std::int64_t(kFullFill * room));
    std::vector<std::size_t> starts{cascades.size()};
    for (const LampSurvey& survey : surveys_) {
        if (survey.shadow != nullptr) survey.shadow->claimCube(survey.cubeSize, cubes_, context_.frame);
        starts.push_back(starts.back() + (survey.shadow != nullptr ? survey.shadow->requestCount(survey.demand) : 0));
    }
    requests_.resize(starts.back());
    std::ranges::copy(cascades, requests_.begin());
    const auto request = [&](double scale, bool frugal) {
        forEachIndex(surveys_.size(), kRequestsWorthThreads, [&](std::size_t i) {
            const LampSurvey& survey = surveys_[i];
            if (survey.shadow == nullptr) return;
            survey.shadow->request(lights[survey.light], survey.demand, scale, frugal, allocator_.layerSize(), context_,
                                   std::span(requests_).subspan(starts[i]));
        });
        return double(areaOf(std::span(requests_).subspan(cascades.size())));
    };
    if (request(1.0, false) <= kFullFill * room) return;
    const double smallest = double(kSmallestArea) * double(requests_.size() - cascades.size());
    double scale = 1.0;
    while (request(scale, true) > std::max(kComfortableFill * room, smallest)) scale *= kScaleStep;
}

void LightPlanner::denyShadows(std::int64_t texels) {
    plan_.deniedShadows = 0;
    if (std::ssize(surveys_) * int(kFaces) * kSmallestArea <= texels) return;
    std::vector<LampSurvey*> casting;
    std::int64_t needed = 0;
    for (LampSurvey& survey : surveys_) {
        if (survey.shadow == nullptr) continue;
        casting.push_back(&survey);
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

void LightPlanner::writeRecords(const LightTable& lights, const Receivers& receivers) {
    plan_.records = {};
    const auto addSun = [&](std::uint32_t index, const SunShadow* shadow) {
        plan_.records.addSun(lights[index], shadow, splits_, lights.scopesLitBy(lights[index].light), receivers.eye(),
                             context_);
    };
    if (!receivers.empty()) {
        for (const auto& [index, shadow] : suns_) addSun(index, &shadow);
        for (const std::uint32_t index : lights.suns())
            if (!suns_.contains(index)) addSun(index, nullptr);
    }
    plan_.records.addLamps(surveys_, lights, receivers, context_);
}

std::vector<Slice*> LightPlanner::allSlices() {
    std::vector<Slice*> slices;
    for (auto& sun : suns_)
        for (Slice& slice : sun.second.cascades) slices.push_back(&slice);
    for (const auto& lamp : lamps_) {
        if (lamp)
            for (Slice& slice : lamp->faces) slices.push_back(&slice);
    }
    return slices;
}

} // namespace gnomon
