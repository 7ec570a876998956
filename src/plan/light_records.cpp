#include "plan/light_records.hpp"

#include "shared/layout.h"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

namespace gnomon {
namespace {

// Radians. Larger than the real sun, as haze and the wish for a soft look make it.
constexpr float kDefaultSunSize = 0.02f;
// A lamp of unknown size is taken to span this angle wherever it is seen from, which suits any scale.
constexpr float kDefaultLampAngle = 0.03f;
constexpr float kSunFade = 0.1f;
constexpr float kBeyondAll = 1e30f;
constexpr glm::vec4 kNoSlice{0.0f, 0.0f, 1.0f, -1.0f};

// `center` is the point of the slice's plane that the shader measures from.
glm::vec4 sliceTexel(const Slice& slice, const glm::dvec2& center, std::uint32_t frame) {
    if (!slice.tile || slice.lastUsed != frame) return kNoSlice;
    const SliceGrid& grid = slice.grid;
    const int widestStride = std::clamp(grid.size / kSmallestSlice, 1, 4);
    return {center * grid.density - grid.corner + glm::dvec2(slice.tile.origin), grid.density,
            float(slice.tile.layer.index) + kStrideFraction * float(widestStride)};
}

// The falloff is clamp(scale x + offset, 0, 1): of the cosine and squared in glTF, of the angle in VRML.
glm::vec2 coneFalloff(const Light& light) {
    if (light.type != LightType::spot) return {0.0f, 1.0f};
    const float inner = std::min(light.innerCone, light.outerCone);
    if (light.vrml) {
        const float scale = 1.0f / std::min(inner - light.outerCone, -1e-4f);
        return {scale, -light.outerCone * scale};
    }
    const float scale = 1.0f / std::max(std::cos(inner) - std::cos(light.outerCone), 1e-3f);
    return {scale, -std::cos(light.outerCone) * scale};
}

} // namespace

std::span<glm::vec4> LightRecords::addRecord(const LightEntry& entry, float shadowStrength, int size,
                                             const PlanContext& context) {
    const Light& light = entry.light;
    if (entry.node == context.debugLight && debugged < 0 && light.intensity > 0.0f) debugged = int(texels.size());
    texels.resize(texels.size() + std::size_t(size), kNoSlice);
    const std::span record = std::span(texels).last(std::size_t(size));
    const ShadowOptions& shadow = light.shadow;
    const float defaultSize = light.type == LightType::sun ? kDefaultSunSize : -kDefaultLampAngle;
    const VrmlLight vrml = light.vrml.value_or(VrmlLight{});
    // Ambient light is given as a share of the direct light, which therefore must not be quite zero.
    Light shining = light;
    shining.intensity = std::max(light.intensity, 1e-6f * vrml.ambientIntensity);
    record[kLightColor] = {glm::min(light.color * exposedIntensity(shining, context.exposure), kBeyondAll),
                           shadowStrength};
    record[kLightTuning] = {shadow.bias, shadow.slopeScaleBias,
                            shadow.lightSize > 0.0f ? shadow.lightSize : defaultSize, 0.0f};
    record[kLightVrml] = {vrml.attenuation,
                          light.vrml ? vrml.ambientIntensity / std::max(shining.intensity, 1e-30f) : 0.0f};
    tunedBias = tunedBias || shadow.bias != 0.0f || shadow.slopeScaleBias != 0.0f;
    return record;
}

void LightRecords::addSun(const LightEntry& sun, const SunShadow* shadow, const CascadeSplits& splits,
                          glm::uvec2 scopes, const Eye& eye, const PlanContext& context) {
    const float strength = shadow != nullptr ? sun.light.shadow.strength * context.settings->shadowStrength : 0.0f;
    const std::span record = addRecord(sun, strength, kSunTexels, context);
    record[kLightVrml] = {glm::vec2(scopes), 0.0f, record[kLightVrml].w};
    record[kSunDirection] = {sun.axes[2], 0.0f};
    scopedSuns = scopedSuns || scopes.x > 0;
    ++(shadow != nullptr ? shadowedSuns : plainSuns);
    if (shadow == nullptr) return;

    cascades = splits.count;
    float fadeEnd = splits.fades ? float(splits.last()) : kBeyondAll;
    if (sun.light.shadow.maxVisibleRange > 0.0f) fadeEnd = std::min(fadeEnd, sun.light.shadow.maxVisibleRange);
    const glm::dmat3 axes = glm::transpose(shadow->fromWorld());
    record[kSunAxisX] = {axes[0], fadeEnd * (1.0f - kSunFade)};
    record[kSunAxisY] = {axes[1], fadeEnd};
    record[kSunSplits] = glm::vec4(kBeyondAll);
    const glm::dvec3 from = shadow->fromWorld() * eye.position;
    for (int i = 0; i < splits.count; ++i) {
        const auto at = std::size_t(i);
        const Slice& slice = shadow->cascades.at(at);
        if (i + 1 < splits.count) record[kSunSplits][i] = float(splits.end(i));
        record[kSunSlices + at] = sliceTexel(slice, from, context.frame);
        record[kSunDepths + at] = {slice.space.depthOffset - slice.space.depthScale * from.z, slice.space.depthScale,
                                   std::min(kSunPenumbraTexels, float(slice.grid.size) / 8.0f - 1.0f), 0.0f};
    }
}

void LightRecords::addLamp(const LightEntry& lamp, const LampSurvey& survey, const Eye& eye,
                           const PlanContext& context) {
    const Light& light = lamp.light;
    const LampShadow* shadow = survey.shadow;
    const std::span record = addRecord(lamp, shadow != nullptr ? survey.shadowStrength : 0.0f, kLampTexels, context);
    const glm::dquat rotation = glm::quat_cast(glm::transpose(lamp.axes));
    const int kind =
        (shadow != nullptr && shadow->hasOneSlice() ? kLampHasOneSlice : 0) + (light.vrml ? kLampIsVrml : 0);
    record[kLampPlace] = {lamp.position - eye.position,
                          light.range > 0.0f ? 1.0 / (double(light.range) * light.range) : 0.0};
    record[kLampRotation] = {rotation.x, rotation.y, rotation.z, rotation.w};
    record[kLampCone] = {coneFalloff(light), shadow != nullptr ? shadow->near() : 1.0, kind};
    spots = spots || light.type == LightType::spot;
    vrmlLamps = vrmlLamps || light.vrml.has_value();
    if (shadow == nullptr) return;

    record[kLampCone].w += float(kLampTierStep * shadow->tier());
    lampShadows = true;
    cubeFaces = cubeFaces || !shadow->hasOneSlice();
    // At a face's corner a round penumbra is stretched by nearly two.
    record[kLightTuning].w = float(0.55 * shadow->margin());
    for (std::size_t face = 0; face < kFaces; ++face)
        record[kLampSlices + face] = sliceTexel(shadow->faces.at(face), glm::dvec2(0.0), context.frame);
}

void LightRecords::addLamps(std::span<const LampSurvey> surveys, const LightTable& lights, const Receivers& receivers,
                            const PlanContext& context) {
    blackLamp_ = std::uint32_t(texels.size());
    addLamp({.light = {.intensity = 0.0f}}, {}, receivers.eye(), context);
    const auto tiles = std::size_t(receivers.count(0).x) * std::size_t(receivers.count(0).y);
    std::vector<std::uint32_t> next(tiles);
    for (const LampSurvey& survey : surveys)
        for (const std::uint32_t tile : survey.tiles) ++next[tile];
    longestList = int(std::ranges::max(next));

    lists.assign(1, std::uint32_t(tiles + 1));
    for (std::uint32_t& count : next) {
        const std::uint32_t start = lists.back();
        lists.push_back(start + std::max(std::exchange(count, start), 1U));
    }
    lists.resize(lists.back(), blackLamp_);
    for (const LampSurvey& survey : surveys) {
        if (survey.tiles.empty()) continue;
        ++lamps;
        for (const std::uint32_t tile : survey.tiles) lists[next[tile]++] = std::uint32_t(texels.size());
        addLamp(lights[survey.light], survey, receivers.eye(), context);
    }
}

} // namespace gnomon
