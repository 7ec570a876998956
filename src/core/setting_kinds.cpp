#include "core/setting_kinds.hpp"

#include "core/text.hpp"

#include <algorithm>
#include <array>
#include <glm/common.hpp>
#include <spdlog/fmt/fmt.h>
#include <utility>

namespace gnomon::setting {
namespace {

constexpr std::array<std::string_view, 4> kBackgroundKinds{"auto", "", "transparent", "environment"};

std::string word(std::string_view text) {
    return lowerCase(trimmed(text));
}

std::string asOnOrOff(const std::string& text) {
    const auto on = parseBoolean(text);
    if (!on) return text;
    return *on ? "on" : "off";
}

template <class Number> Setting ranged(Number Settings::* field, const Range& range, SettingKind kind) {
    Setting row{.values = fmt::format("{}{} to {}", range.zeroIsAuto ? "auto, " : "", range.min, range.max),
                .kind = kind,
                .min = range.min,
                .max = range.max};
    if (range.zeroIsAuto) row.choices = {"auto"};
    row.parse = [field, range](Settings& settings, std::string_view text) {
        const std::string given = word(text);
        const auto value = parseNumber<Number>(range.zeroIsAuto && given == "auto" ? "0" : given);
        if (!value) return false;
        const bool inRange = *value >= static_cast<Number>(range.min) && *value <= static_cast<Number>(range.max);
        const bool automatic = range.zeroIsAuto && *value == 0;
        if (inRange || automatic) settings.*field = *value;
        return inRange || automatic;
    };
    row.print = [field, range](const Settings& settings) {
        return range.zeroIsAuto && settings.*field == 0 ? "auto" : fmt::format("{}", settings.*field);
    };
    return row;
}

std::optional<glm::vec3> parseHexColor(std::string_view text) {
    if (text.starts_with('#')) text.remove_prefix(1);
    if (text.size() != 3 && text.size() != 6) return std::nullopt;
    if (text.find_first_not_of("0123456789abcdef") != std::string_view::npos) return std::nullopt;
    const std::size_t digits = text.size() / 3;
    const auto channel = [&](std::size_t index) {
        const int value = std::stoi(std::string(text.substr(index * digits, digits)), nullptr, 16);
        return static_cast<float>(digits == 1 ? value * 17 : value) / 255.0f;
    };
    return glm::vec3(channel(0), channel(1), channel(2));
}

std::optional<glm::vec3> parseColor(std::string_view text) {
    if (text == "white") return glm::vec3(1.0f);
    if (text == "black") return glm::vec3(0.0f);
    if (text == "grey" || text == "gray") return parseHexColor("808080");
    if (std::ranges::count(text, ',') != 2) return parseHexColor(text);
    glm::vec3 color{0.0f};
    for (int channel = 0; channel < 3; ++channel) {
        const std::size_t comma = text.find(',');
        color[channel] = parseNumber<float>(trimmed(text.substr(0, comma))).value_or(-1.0f);
        if (color[channel] != glm::clamp(color[channel], 0.0f, 1.0f)) return std::nullopt;
        text.remove_prefix(comma + 1);
    }
    return color;
}

std::string printColor(const glm::vec3& color) {
    const glm::vec3 steps = glm::round(color * 255.0f);
    if (steps / 255.0f != color || glm::clamp(color, 0.0f, 1.0f) != color) {
        return fmt::format("{},{},{}", color.r, color.g, color.b);
    }
    const glm::ivec3 bytes(steps);
    return fmt::format("#{:02x}{:02x}{:02x}", bytes.r, bytes.g, bytes.b);
}

bool parseBackground(Settings& settings, std::string_view text) {
    const std::string given = word(text);
    if (const auto color = parseColor(given)) {
        settings.background = {.kind = Background::Kind::color, .color = *color};
        return true;
    }
    const auto* kind = std::ranges::find(kBackgroundKinds, given);
    if (given.empty() || kind == kBackgroundKinds.end()) return false;
    settings.background = {.kind = static_cast<Background::Kind>(kind - kBackgroundKinds.begin())};
    return true;
}

std::string printBackground(const Settings& settings) {
    if (settings.background.kind == Background::Kind::color) return printColor(settings.background.color);
    return std::string(kBackgroundKinds.at(static_cast<std::size_t>(settings.background.kind)));
}

bool parseEnvironment(Settings& settings, std::string_view text) {
    const std::string given = word(text);
    if (given.empty()) return false;
    settings.environment = given == "auto" || given == "none" ? given : text;
    return true;
}

} // namespace

Setting indexed(const std::vector<std::string>& names, const std::function<int(const Settings&)>& get,
                const std::function<void(Settings&, int)>& set) {
    Setting row{.values = fmt::format("{}", fmt::join(names, ", ")), .kind = SettingKind::choice, .choices = names};
    row.parse = [names, set](Settings& settings, std::string_view text) {
        const auto found = std::ranges::find(names, asOnOrOff(word(text)));
        if (found != names.end()) set(settings, static_cast<int>(found - names.begin()));
        return found != names.end();
    };
    row.print = [names, get](const Settings& settings) {
        const auto index = static_cast<std::size_t>(get(settings));
        return index < names.size() ? names[index] : "unknown";
    };
    return row;
}

Setting toggle(bool Settings::* field) {
    Setting row = choice(field, {"off", "on"});
    row.kind = SettingKind::toggle;
    return row;
}

Setting number(int Settings::* field, const Range& range) {
    return ranged(field, range, SettingKind::integer);
}

Setting number(float Settings::* field, const Range& range) {
    return ranged(field, range, SettingKind::number);
}

Setting powerOfTwo(int Settings::* field, int min, int max) {
    std::vector<std::string> names;
    for (int value = min; value <= max; value *= 2) names.push_back(std::to_string(value));
    const auto get = [field, names](const Settings& settings) {
        return static_cast<int>(std::ranges::find(names, std::to_string(settings.*field)) - names.begin());
    };
    Setting row = indexed(names, get, [field, min](Settings& settings, int index) { settings.*field = min << index; });
    row.values = fmt::format("a power of two, {} to {}", min, max);
    row.print = [field](const Settings& settings) { return std::to_string(settings.*field); };
    return row;
}

Setting environment() {
    return {.values = "auto, none, a .hdr file",
            .choices = {"auto", "none"},
            .parse = parseEnvironment,
            .print = [](const Settings& settings) { return settings.environment; }};
}

Setting background() {
    return {.values = "auto, transparent, environment, white, black, grey, #rrggbb, or r,g,b from 0 to 1",
            .choices = {"auto", "transparent", "environment", "white", "black", "grey"},
            .parse = parseBackground,
            .print = printBackground};
}

} // namespace gnomon::setting
