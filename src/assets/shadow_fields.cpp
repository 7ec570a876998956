#include "assets/shadow_fields.hpp"

#include "core/text.hpp"

#include <algorithm>
#include <array>
#include <optional>

namespace gnomon {
namespace {

constexpr int kHugeField = 1'000'000'000;

/// The words of `value`, in lower case. Spaces, commas and bars part them.
std::vector<std::string> wordsOf(const FieldValue& value) {
    const auto* text = std::get_if<std::string>(&value);
    std::vector<std::string> words;
    for (std::size_t start = 0; text != nullptr && start < text->size();) {
        const std::size_t end = std::min(text->find_first_of(" ,|", start), text->size());
        if (end > start) words.push_back(lowerCase(std::string_view(*text).substr(start, end - start)));
        start = end + 1;
    }
    return words;
}

/// The place of `value`'s only word among `choices`.
std::optional<int> choiceOf(const FieldValue& value, std::initializer_list<std::string_view> choices) {
    const std::vector<std::string> words = wordsOf(value);
    const auto* found = words.size() == 1 ? std::ranges::find(choices, words.front()) : choices.end();
    return found == choices.end() ? std::nullopt : std::optional(int(found - choices.begin()));
}

template <auto kMember, class Target> bool setBoolean(Target& target, const FieldValue& value) {
    const auto* number = std::get_if<double>(&value);
    const std::optional<int> word = choiceOf(value, {"false", "true", "0", "1", "off", "on", "no", "yes"});
    if (number == nullptr && !word) return false;
    target.*kMember = number != nullptr ? *number != 0.0 : *word % 2 == 1;
    return true;
}

template <auto kMember, int kLowest, int kHighest> bool setNumber(ShadowOptions& options, const FieldValue& value) {
    const auto* number = std::get_if<double>(&value);
    const bool fits = number != nullptr && *number >= kLowest && *number <= kHighest;
    if (fits) options.*kMember = std::remove_reference_t<decltype(options.*kMember)>(*number);
    return fits;
}

bool setShadowFlags(ShadowOptions& options, const FieldValue& value) {
    // As a number, bit 0 is NO_ADAPTIVE_MIP and bit 1 is NO_STATIC_CACHE.
    unsigned bits = 0;
    if (const auto* number = std::get_if<double>(&value)) {
        if (*number != 0.0 && *number != 1.0 && *number != 2.0 && *number != 3.0) return false;
        bits = unsigned(*number);
    }
    for (const std::string& word : wordsOf(value)) {
        const std::optional<int> flag = choiceOf(word, {"none", "no_adaptive_mip", "no_static_cache"});
        if (!flag) return false;
        bits |= unsigned(*flag);
    }
    options.adaptiveMip = (bits & 1U) == 0;
    options.staticCache = (bits & 2U) == 0;
    return true;
}

bool setShadowRate(ShadowOptions& options, const FieldValue& value) {
    const std::optional<int> rate = choiceOf(value, {"adaptive", "high", "everyframe"});
    if (rate) options.rate = ShadowRate(*rate);
    return rate.has_value();
}

bool setMobility(NodeFlags& flags, const FieldValue& value) {
    const std::optional<int> mobility = choiceOf(value, {"observed", "fixed", "moving", "auto", "static", "dynamic"});
    if (mobility) flags.mobility = Mobility(*mobility % 3);
    return mobility.has_value();
}

constexpr std::string_view kBooleans = "true or false";
constexpr std::string_view kNotNegative = "a number that is not negative";

using LightField = ShadowField<ShadowOptions>;
constexpr std::array kLightFields{
    LightField{"shadows", FieldKind::boolean, kBooleans, setBoolean<&ShadowOptions::cast>},
    LightField{"castShadows", FieldKind::boolean, kBooleans, setBoolean<&ShadowOptions::cast>},
    LightField{"backFaceShadows", FieldKind::boolean, kBooleans, setBoolean<&ShadowOptions::backFaces>},
    LightField{"shadowBias", FieldKind::real, "-1000 to 1000", setNumber<&ShadowOptions::bias, -1000, 1000>},
    LightField{"shadowSlopeScaleDepthBias", FieldKind::real, "-1000 to 1000",
               setNumber<&ShadowOptions::slopeScaleBias, -1000, 1000>},
    LightField{"shadowMapResolution", FieldKind::integer, "0 to 65536",
               setNumber<&ShadowOptions::resolution, 0, 65536>},
    LightField{"lightSize", FieldKind::real, kNotNegative, setNumber<&ShadowOptions::lightSize, 0, kHugeField>},
    LightField{"shadowStrength", FieldKind::real, "0 to 1", setNumber<&ShadowOptions::strength, 0, 1>},
    LightField{"shadowMipBias", FieldKind::real, "-16 to 16", setNumber<&ShadowOptions::mipBias, -16, 16>},
    LightField{"shadowResolutionQuality", FieldKind::integer, "0 or 1",
               setNumber<&ShadowOptions::resolutionQuality, 0, 1>},
    LightField{"shadowFlags", FieldKind::words, "any of NO_ADAPTIVE_MIP and NO_STATIC_CACHE", setShadowFlags},
    LightField{"maxShadowVisibleRange", FieldKind::real, kNotNegative,
               setNumber<&ShadowOptions::maxVisibleRange, 0, kHugeField>},
    LightField{"shadowRate", FieldKind::word, "ADAPTIVE, HIGH or EVERYFRAME", setShadowRate},
};

using NodeField = ShadowField<NodeFlags>;
constexpr std::array kNodeFields{
    NodeField{"castShadows", FieldKind::boolean, kBooleans, setBoolean<&NodeFlags::castShadows>},
    NodeField{"receiveShadows", FieldKind::boolean, kBooleans, setBoolean<&NodeFlags::receiveShadows>},
    NodeField{"mobility", FieldKind::word, "STATIC, DYNAMIC or AUTO", setMobility},
};

} // namespace

std::span<const ShadowField<ShadowOptions>> lightShadowFields() {
    return kLightFields;
}

std::span<const ShadowField<NodeFlags>> nodeShadowFields() {
    return kNodeFields;
}

} // namespace gnomon
