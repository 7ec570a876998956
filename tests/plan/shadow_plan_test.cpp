// Cascades, the rules for which lights cast, and the budgets.
#include "plan/cascade_controller.hpp"
#include "plan/light_planner.hpp"
#include "shared/layout.h"
#include "support/maths.hpp"

#include <algorithm>

namespace gnomon::test {
namespace {

/// Plans the shadows of a floor at height 0, whose depths it works out itself.
class FloorPlan : public testing::Test {
public:
    static constexpr double kHalfWidth = 300.0;
    static constexpr int kTilePixels = 8;
    static constexpr glm::ivec2 kSize{128, 96};

    FloorPlan() {
        scene.add(Shape{planeMesh(glm::vec2(2.0 * kHalfWidth))});
        scene.add(Light{.type = LightType::sun}, lookAt({1.0, 1.3, 0.4}, glm::dvec3(0.0)));
    }

    /// Forgets every earlier plan.
    void restart() { planner = std::make_unique<LightPlanner>(ShadowBudget({16, 4096, 256}, settings)); }

    /// Looks a little down from `eye`, `heading` radians from +Z.
    std::span<const SliceRequest> plan(const glm::dvec3& eye, double heading, bool still = false) {
        if (!planner || still) restart();
        const glm::dvec3 ahead(std::sin(heading), -0.3, std::cos(heading));
        receivers.emplace(see(Eye({lookAt(eye, eye + ahead).matrix()}, kSize)));
        tables.apply(scene, feed.read(scene));
        stats = {};
        planner->follow(tables, context(still), stats);
        planner->planSlices(tables, *receivers, stats);
        records = planner->planLights(tables.lights, *receivers, stats).records;
        return planner->requests();
    }

    PlanContext context(bool still) { return {.settings = &settings, .still = still, .cameraFar = 1e9}; }

    Receivers see(const Eye& eye) {
        const glm::ivec2 tiles = Receivers::tileCount(kSize, kTilePixels);
        std::vector<glm::vec2> depths(std::size_t(tiles.x) * std::size_t(tiles.y), {1e30f, 0.0f});
        seen.clear();
        for (int y = 0; y < kSize.y; ++y) {
            for (int x = 0; x < kSize.x; x += x % kTilePixels == 0 ? kTilePixels - 1 : 1) { // Each tile's two sides.
                const glm::dvec3 ray = eye.axes * glm::dvec3(eye.corner + eye.pixelStep * (glm::dvec2(x, y) + 0.5), -1);
                const double depth = -eye.position.y / ray.y;
                const glm::dvec3 point = eye.position + depth * ray;
                if (depth <= 0.0 || std::max(std::abs(point.x), std::abs(point.z)) > kHalfWidth) continue;
                glm::vec2& range =
                    depths[std::size_t(y / kTilePixels) * std::size_t(tiles.x) + std::size_t(x / kTilePixels)];
                range = {std::min(range.x, float(depth)), std::max(range.y, float(depth))};
                seen.push_back(point);
            }
        }
        return {eye, kTilePixels, depths, {}};
    }

    Scene scene;
    Settings settings{.cascades = 4, .shadowDistance = 80.0f};
    ChangeFeed feed;
    SceneTables tables;
    std::unique_ptr<LightPlanner> planner;
    std::optional<Receivers> receivers;
    std::vector<glm::dvec3> seen;
    LightRecords records;
    FrameStats stats;
};

TEST(CascadeSplits, BlendRunsFromEvenStepsToEqualRatios) {
    for (const auto& [blend, expected] : {std::pair{0.0, glm::dvec4(21.0, 41.0, 61.0, 81.0)},
                                          {1.0, glm::dvec4(3.0, 9.0, 27.0, 81.0)},
                                          {0.5, glm::dvec4(12.0, 25.0, 44.0, 81.0)}}) {
        CascadeSplits splits;
        splits.append(1.0, 81.0, 4, blend);
        EXPECT_TRUE(near({splits.end(0), splits.end(1), splits.end(2), splits.end(3)}, expected));
    }
}

TEST_F(FloorPlan, SplitsIncreaseAndEndAtTheShadowDistance) {
    Dice dice(1);
    for (int round = 0; round < 40; ++round) {
        settings.cascades = 1 + round % 4;
        settings.splitBlend = float(dice.between(0.0, 1.0));
        settings.shadowDistance = float(dice.between(20.0, 60.0));
        plan({0.0, dice.between(2.0, 5.0), 0.0}, dice.between(0.0, 6.0));
        const CascadeSplits splits = chooseSplits(*receivers, 500.0, {}, context(false));
        ASSERT_EQ(splits.count, settings.cascades);
        ASSERT_EQ(splits.last(), settings.shadowDistance);
        for (int i = 1; i < splits.count; ++i) {
            ASSERT_GT(splits.end(i), splits.end(i - 1));
            ASSERT_LT(splits.start(i), splits.end(i - 1)) << "they overlap, to blend";
        }
    }
}

TEST_F(FloorPlan, EachCascadeHoldsAndHasDrawnWhatItShades) {
    Dice dice(2);
    glm::dvec3 eye(0.0, 2.0, 0.0);
    for (int round = 0; round < 60; ++round) {
        settings.shadowDistance = round < 30 ? 80.0f : 0.0f;
        eye += dice.vector(-1.0, 1.0) * glm::dvec3(3.0, 0.1, 3.0);
        const auto requests = plan(eye, dice.between(0.0, 6.0), round % 10 == 0);
        const glm::vec4 ends = records.texels.at(kSunSplits);
        const double fadeEnd = records.texels.at(kSunAxisY).w;
        for (const glm::dvec3& point : seen) {
            const double distance = glm::distance(point, eye);
            if (distance >= fadeEnd) continue;
            const int cascade = int(distance > ends.x) + int(distance > ends.y) + int(distance > ends.z);
            const auto request = std::ranges::find(requests, cascade, &SliceRequest::cascade);
            ASSERT_TRUE(request != requests.end());
            const Slice& slice = *request->slice;
            const glm::dvec4 clip = slice.clipFromRelative(true) * glm::dvec4(point, 1.0);
            ASSERT_TRUE(std::max(std::abs(clip.x), std::abs(clip.y)) < 1.0 && clip.z > 0.0 && clip.z < 1.0);
            const glm::ivec2 cell((glm::dvec2(clip) + 1.0) * (0.5 * CellMask::kSide));
            ASSERT_FALSE((slice.missing & CellMask({cell, cell + 1})).any()) << "in round " << round;
        }
    }
}

TEST_F(FloorPlan, MovingTheCameraShiftsCascadesByWholeTexels) {
    for (const bool still : {false, true}) {
        std::map<int, glm::dvec2> first;
        int shifts = 0;
        for (int step = 0; step < 40; ++step) {
            for (const SliceRequest& request : plan({0.137 * step, 2.0, 0.291 * step}, 1.0, still)) {
                const glm::dvec2 texel = glm::dvec2(request.slice->clipFromRelative(true) * glm::dvec4(3, 0, 7, 1)) *
                                         (0.5 * request.grid.size);
                const glm::dvec2 shift = texel - first.try_emplace(request.cascade, texel).first->second;
                ASSERT_TRUE(near(shift, glm::round(shift))) << " at step " << step << (still ? " of stills" : "");
                shifts += int(glm::length(shift) > 0.5);
            }
        }
        EXPECT_GT(shifts, 40);
    }
}

TEST_F(FloorPlan, TurningKeepsTheTexelSize) {
    std::map<int, double> densities;
    for (int step = 0; step < 50; ++step) {
        for (const SliceRequest& request : plan({0.0, 2.0, 0.0}, 0.13 * step)) {
            ASSERT_EQ(request.grid.density, densities.try_emplace(request.cascade, request.grid.density).first->second)
                << "cascade " << request.cascade << " at step " << step;
        }
    }
    EXPECT_EQ(densities.size(), 4U);
}

TEST_F(FloorPlan, WalkingTradesRoomToTurnForFinerTexels) {
    settings.shadowTileSize = 256; // Too small for what the pixels ask.
    settings.cascades = 1;
    const auto densityAt = [this](double z) { return plan({0.0, 2.0, z}, 0.0).front().grid.density; };
    const double standing = densityAt(0.0);
    EXPECT_EQ(densityAt(0.01), standing);
    EXPECT_GT(densityAt(2.0), standing);
}

TEST_F(FloorPlan, UnderPressureResolutionDropsBeforeAnyShadowAndTheLeastImportantGoFirst) {
    scene.remove(scene.lights()[0]);
    const Light spot{.type = LightType::spot, .range = 3.0f, .shadow = {.adaptiveMip = false}};
    for (int i = 0; i < 100; ++i) scene.add(spot, lookAt({0.0, 1.0, 4.0 + 0.2 * i}, {0.0, 0.0, 4.0 + 0.2 * i}));
    int largerSlices = 1 << 20;
    for (const int memory : {512, 32, 4, 1}) {
        settings.shadowMemory = memory;
        restart();
        const auto requests = plan({0.0, 2.0, 0.0}, 0.0);
        EXPECT_LE(planner->allocator().used() * ShadowBudget::kBytesPerTexel, std::int64_t(memory) << 20);
        EXPECT_LE(requests.front().grid.size, std::exchange(largerSlices, requests.front().grid.size));
        EXPECT_EQ(stats.shadowedLights == 100, memory > 1) << memory << " MiB";
        EXPECT_EQ(int(requests.size()), stats.shadowedLights);
    }
    EXPECT_EQ(largerSlices, kSmallestSlice);
    EXPECT_EQ(planner->requests().front().light->node, scene.lights().front());
    EXPECT_NE(planner->requests().back().light->node, scene.lights().back());
}

constexpr double kPeriod = 1.0 / 60.0;

// Returns how often the count changed.
template <class Work> int run(CascadeController& controller, int frames, const Work& periodsOfWork) {
    int changes = 0;
    for (int frame = 0; frame < frames; ++frame) {
        const int before = controller.limit();
        controller.report(kPeriod * periodsOfWork(frame), kPeriod);
        changes += int(controller.limit() != before);
    }
    return changes;
}

TEST(CascadeController, DropsWhenSlowAndRisesAgainUnderVsync) {
    CascadeController controller;
    run(controller, 300, [](int) { return 2.0; });
    EXPECT_EQ(controller.limit(), 2);
    run(controller, 600, [](int) { return 0.3; });
    EXPECT_EQ(controller.limit(), 4);
}

TEST(CascadeController, IgnoresHitchesAndFramesNearThePeriod) {
    CascadeController controller;
    EXPECT_EQ(run(controller, 2000, [](int frame) { return frame % 20 < 3 ? 9.0 : 0.5; }), 0);
    run(controller, 300, [](int) { return 2.0; });
    EXPECT_EQ(run(controller, 2000, [](int frame) { return frame % 2 == 0 ? 0.7 : 1.05; }), 0);
}

TEST(CascadeController, StopsTryingARiseThatKeepsFailing) {
    CascadeController controller;
    const auto work = [&](int) { return controller.limit() == 4 ? 1.5 : 0.5; };
    run(controller, 20'000, work);
    EXPECT_LE(run(controller, 7200, work), 2) << "in two minutes";
}

TEST(WhichLightsCast, AMarkDecidesAndThenTheMode) {
    struct Row {
        ShadowMode mode;
        bool sun, lamp, vrmlSun, vrmlSunIndoors, vrmlLamp;
    };
    for (const Row& row :
         {Row{ShadowMode::on, true, true, true, false, false}, Row{ShadowMode::marked, true, false, true, true, false},
          Row{ShadowMode::all, true, true, true, true, true}, Row{ShadowMode::off}}) {
        const auto casts = [&](LightType type, bool vrml, bool indoors) {
            Light light{.type = type, .vrml = vrml ? std::optional(VrmlLight{}) : std::nullopt};
            const bool unmarked = castsShadows(light, row.mode, indoors);
            for (const bool mark : {false, true}) {
                light.shadow.cast = mark;
                EXPECT_EQ(castsShadows(light, row.mode, indoors), mark && row.mode != ShadowMode::off);
            }
            return unmarked;
        };
        SCOPED_TRACE(int(row.mode));
        EXPECT_EQ(casts(LightType::sun, false, true), row.sun);
        EXPECT_EQ(casts(LightType::sun, true, false), row.vrmlSun);
        EXPECT_EQ(casts(LightType::sun, true, true), row.vrmlSunIndoors);
        for (const LightType lamp : {LightType::spot, LightType::point}) {
            EXPECT_EQ(casts(lamp, false, true), row.lamp);
            EXPECT_EQ(casts(lamp, true, false), row.vrmlLamp);
        }
    }
}

TEST(LampReach, AllThatIsLeftOutSumsToHalfAStepAtMost) {
    const Light lamp{.color = {2.0f, 0.5f, 0.5f}, .intensity = 40.0f};
    for (const std::size_t lamps : {1U, 1024U}) {
        const double reach = lampReach(lamp, 0.25f, lamps);
        const double white = double(lamps) * 2.0 * 40.0 * 0.25 / (kPi * reach * reach);
        EXPECT_NEAR(255.0 * 12.92 * white, 0.5, 1e-3);
    }
    EXPECT_EQ(lampReach({.intensity = 40.0f, .range = 3.0f}, 1.0f, 1), 3.0);
}

TEST(ShadowBudget, StaysWithinTheDriverAndTheMemoryAllowed) {
    Dice dice(3);
    for (int round = 0; round < 300; ++round) {
        const DriverLimits limits{16 << dice.below(2), 1024 << dice.below(5), 256 << dice.below(4), round % 2 == 0};
        const Settings settings{.shadowMemory = 1 + dice.below(1U << unsigned(dice.below(16))),
                                .textureUnits = dice.below(2) * (16 + dice.below(40)),
                                .shadowTileSize = 64 << dice.below(9)};
        const ShadowBudget budget(limits, settings);
        ASSERT_LE(budget.layerSize, std::min(limits.textureSize, settings.shadowTileSize));
        ASSERT_TRUE(budget.layers >= 1 && budget.layers <= limits.arrayLayers);
        double texels = double(budget.layerSize) * budget.layerSize * budget.layers;
        for (const CubeTier& tier : budget.tiers) {
            ASSERT_TRUE(limits.cubeArrays && tier.cubes >= 1 && 6 * tier.cubes <= limits.arrayLayers);
            texels += 6.0 * tier.size * tier.size * tier.cubes;
        }
        ASSERT_LE(4.0 * texels, settings.shadowMemory * 0x1p20);
        ASSERT_LE(budget.textureUnits, limits.textureUnits);
        ASSERT_GE(budget.materialTextures, 5) << "core glTF has five";
        ASSERT_LT(budget.materialTextures + 2 * int(budget.tiers.size()), budget.textureUnits - 4)
            << "the atlas and the tables need theirs";
    }
}

TEST(ShadowBudget, FewerUnitsMeanFewerTiers) {
    for (const auto& [units, tiers] : {std::pair{32, 2U}, {16, 1U}, {14, 0U}})
        EXPECT_EQ(ShadowBudget({units, 16384, 256, true}, {}).tiers.size(), tiers);
}

TEST(CubeCache, ACubeStaysWithItsLampUntilItHasLongBeenIdle) {
    CubeCache cubes(std::array{CubeTier{256, 1}, CubeTier{128, 2}});
    const std::optional<Cube> first = cubes.claim(256, {}, 1);
    ASSERT_TRUE(first);
    EXPECT_FALSE(cubes.claim(64, {}, 1)) << "no tier has that size";
    EXPECT_FALSE(cubes.claim(256, {}, 2)) << "the tier is full";
    EXPECT_EQ(cubes.claim(256, first, 500), first);
    EXPECT_EQ(cubes.opened(2), 0);

    const std::optional<Cube> second = cubes.claim(256, {}, 1000);
    EXPECT_TRUE(second);
    EXPECT_FALSE(cubes.claim(256, first, 1001)) << "it has gone to the other lamp";
    EXPECT_EQ(cubes.opened(1), 1);
}

TEST(ShadowBudget, TheLeastDriverHasRoomForAThousandPointLights) {
    const ShadowBudget budget({}, {});
    const int perLayer = budget.layerSize / kSmallestSlice;
    EXPECT_GE(perLayer * perLayer * budget.layers, 6 * 1024);
}

} // namespace
} // namespace gnomon::test
