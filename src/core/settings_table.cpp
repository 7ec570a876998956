#include "core/setting_kinds.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <cstdlib>
#include <gnomon/error.hpp>
#include <spdlog/fmt/fmt.h>
#include <utility>

namespace gnomon {
namespace {

using setting::choice;
using setting::number;
using setting::toggle;

constexpr bool kOrAuto = true;

std::string variableFor(std::string name) {
    for (char& letter : name) letter = letter == '-' ? '_' : static_cast<char>(letter - 'a' + 'A');
    return "GNOMON_" + name;
}

/// Collects the rows of one heading.
class SettingGroup {
public:
    SettingGroup(std::vector<Setting>& table, std::string_view heading) : table_(&table), heading_(heading) {}

    /// `sharedAs` is the ending of the variable that OpenGLContext has for the same setting.
    void add(const char* name, Setting row, const char* help, const std::string& sharedAs = {}) const {
        row.name = name;
        row.group = heading_;
        row.help = help;
        row.variables = {variableFor(name)};
        if (!sharedAs.empty()) {
            const std::string ours = "GNOMON_" + sharedAs;
            if (ours != row.variables.front()) row.variables.insert(row.variables.begin(), ours);
            row.variables.push_back("OPENGLCONTEXT_" + sharedAs);
        }
        table_->push_back(std::move(row));
    }

private:
    std::vector<Setting>* table_;
    std::string_view heading_;
};

void addShadowSettings(const SettingGroup& group) {
    group.add("shadows", choice(&Settings::shadows, {"on", "marked", "all", "off"}),
              "Which unmarked lights cast: all but VRML lamps (on), only suns (marked), or all.", "SHADOWS");
    group.add("soft-shadows", toggle(&Settings::softShadows), "Penumbras that widen with distance (PCSS).",
              "SHADOWS_SOFT");
    group.add("cascades", number(&Settings::cascades, {1, 4, kOrAuto}),
              "Shadow maps for each sun. In a window, auto follows the frame rate.", "SHADOW_CASCADES");
    group.add("shadow-cache", toggle(&Settings::shadowCache), "Keeps shadow maps from frame to frame.");
    group.add("shadow-strength", number(&Settings::shadowStrength, {0, 1}), "Share of a light that a blocker stops.");
    group.add("shadow-distance", number(&Settings::shadowDistance, {1e-6, 1e12, kOrAuto}),
              "Metres from the camera at which the shadows of suns have faded.");
    group.add("split-blend", number(&Settings::splitBlend, {0, 1}), "Cascade splits: 0 is linear, 1 logarithmic.");
    group.add("shadow-memory", number(&Settings::shadowMemory, {1, 65536}),
              "MiB of shadow maps at most, allocated as needed.");
}

void addPictureSettings(const SettingGroup& group) {
    group.add("samples", number(&Settings::samples, {1, 1024, kOrAuto}),
              "Samples for each pixel of a still. 1 is no anti-aliasing of any kind.");
    group.add("environment", setting::environment(), "Ambient light. auto is a neutral studio.");
    group.add("exposure", number(&Settings::exposure, {1e-20, 1e20, kOrAuto}),
              "A linear factor. At 1, a white matte surface under pi lux is white.");
    group.add("ev", number(&Settings::ev, {-30, 30}), "Stops added to the exposure.");
    group.add("tonemap", choice(&Settings::tonemap, {"neutral", "aces", "none"}),
              "How light becomes a display value. neutral is Khronos PBR Neutral; none clamps.");
    group.add("background", setting::background(), "What shows where no geometry does.");
    group.add("ground", toggle(&Settings::ground), "Adds a floor that shows only shadows.");
    group.add("up", choice(&Settings::up, {"y", "z"}), "The scene's up axis, for framing, ground and environment.");
}

void addDebugSettings(const SettingGroup& group) {
    group.add("debug-view", choice(&Settings::debugView, {"none", "cascades", "visibility", "shadow-maps"}),
              "A picture that explains the shadows.");
    group.add("debug-light", number(&Settings::debugLight, {0, 1e9}), "The light that the visibility view shows.");
    group.add("texture-units", number(&Settings::textureUnits, {4, 1024, kOrAuto}),
              "Budgets for this many, to try a smaller machine. No driver has fewer than 16.");
    group.add(
        "profile", choice(&Settings::profile, {"auto", "3.3", "4.1", "4.5"}),
        "Uses all of this OpenGL and no more, to try another driver. auto leaves out what is slower in software.");
}

void addAdvancedSettings(const SettingGroup& group) {
    group.add("shadow-tile-size", setting::powerOfTwo(&Settings::shadowTileSize, 64, 16384),
              "Side of the largest shadow map, in texels.");
    group.add("cascade-move-margin", number(&Settings::cascadeMoveMargin, {0, 0.5}),
              "Share of a cascade's width that the view may move without a redraw.");
    group.add("sun-threshold", number(&Settings::sunThreshold, {0, 10}),
              "Degrees that a sun may turn before its cascades are redrawn.");
    group.add("static-cache-triangles", number(&Settings::staticCacheTriangles, {0, 1e9}),
              "Static triangles at which a shadow map with movers gets a second layer.");
    group.add("shadow-budget", number(&Settings::shadowBudget, {0, 1000}),
              "Scales the shadow work allowed in a real-time frame. 0 is no limit.");
    group.add("auto-exposure", number(&Settings::autoExposure, {1e-20, 1e20, kOrAuto}),
              "Stands in for what automatic exposure would meter. Image tests take it from the reference.");
}

std::vector<Setting> makeTable() {
    std::vector<Setting> table;
    addShadowSettings({table, "Shadows"});
    addPictureSettings({table, "Picture"});
    addDebugSettings({table, "Debugging"});
    addAdvancedSettings({table, "Advanced"});
    return table;
}

/// `origin` is what the message calls the setting.
void parseOrThrow(const Setting& row, Settings& settings, std::string_view origin, std::string_view text) {
    if (!row.parse(settings, text))
        throw UsageError(fmt::format("{} is \"{}\"; it takes {}", origin, text, row.values));
}

} // namespace

std::span<const Setting> settingsTable() {
    static const std::vector<Setting> kTable = makeTable();
    return kTable;
}

void setSetting(Settings& settings, std::string_view name, std::string_view value) {
    const auto table = settingsTable();
    const auto row = std::ranges::find(table, name, &Setting::name);
    if (row == table.end()) throw UsageError(fmt::format("there is no setting called \"{}\"", name));
    parseOrThrow(*row, settings, "--" + row->name, value);
}

Settings settingsFromEnvironment(Settings defaults) {
    for (const Setting& row : settingsTable()) {
        std::for_each(row.variables.rbegin(), row.variables.rend(), [&](const std::string& variable) {
            const char* value = std::getenv(variable.c_str());
            if (value != nullptr && !trimmed(value).empty()) parseOrThrow(row, defaults, variable, value);
        });
    }
    return defaults;
}

void validate(const Settings& settings) {
    Settings scratch;
    for (const Setting& row : settingsTable())
        parseOrThrow(row, scratch, "the setting " + row.name, row.print(settings));
}

} // namespace gnomon
