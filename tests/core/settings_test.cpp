#include "core/text.hpp"

#include <cmath>
#include <cstdlib>
#include <gmock/gmock.h>
#include <gnomon/error.hpp>
#include <gnomon/settings_table.hpp>
#include <map>

namespace gnomon {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

Settings parsed(std::string_view name, std::string_view value) {
    Settings settings;
    setSetting(settings, name, value);
    return settings;
}

/// Starts with none of the settings' variables, and puts back those that there were.
class Variables : public testing::Test {
protected:
    void SetUp() override {
        for (const Setting& setting : settingsTable()) {
            for (const std::string& name : setting.variables) {
                const char* value = std::getenv(name.c_str());
                before_[name] = value != nullptr ? value : "";
                unsetenv(name.c_str());
            }
        }
    }
    void TearDown() override {
        for (const auto& [name, value] : before_) set(name.c_str(), value.c_str());
    }
    static void set(const char* name, const char* value) { setenv(name, value, 1); }

private:
    std::map<std::string, std::string> before_;
};

/// Converts to any field, so that an aggregate's fields can be counted.
struct AnyField {
    template <class Field> operator Field() const;
};
template <class... Fields> constexpr std::size_t countSettings() {
    if constexpr (requires { Settings{Fields{}..., AnyField{}}; }) return countSettings<Fields..., AnyField>();
    return sizeof...(Fields);
}

std::string anotherValueFor(const Setting& setting) {
    if (setting.kind == SettingKind::integer || setting.kind == SettingKind::number) {
        const std::string highest = std::to_string(std::llround(std::min(setting.max, 1e6)));
        return setting.max < 1.0 || highest == setting.print({}) ? "0.25" : highest;
    }
    return setting.choices.back() == setting.print({}) ? setting.choices.front() : setting.choices.back();
}

TEST(SettingsTable, HasOneRowForEachField) {
    EXPECT_EQ(settingsTable().size(), countSettings());
    for (const Setting& changed : settingsTable()) {
        const Settings settings = parsed(changed.name, anotherValueFor(changed));
        for (const Setting& other : settingsTable()) {
            EXPECT_EQ(other.print(settings) != other.print({}), &other == &changed) << changed.name << other.name;
        }
    }
}

TEST(SettingsTable, ReadsBackWhatItPrints) {
    const Settings odd{.shadowStrength = 1.0f / 3.0f,
                       .environment = "Städte 50%.hdr",
                       .exposure = 4.5997e-6f,
                       .background = {Background::Kind::color, {0.1f, 0.2f, 1.0f / 3.0f}},
                       .shadowTileSize = 256};
    for (const Settings& settings : {Settings{}, odd}) {
        Settings copy = parsed("samples", "7");
        for (const Setting& setting : settingsTable()) setSetting(copy, setting.name, setting.print(settings));
        EXPECT_EQ(copy, settings);
    }
}

TEST(SettingsTable, TakesEverySpellingOfABoolean) {
    for (const char* on : {"1", "on", "TRUE", "Yes", " on\r"})
        EXPECT_TRUE(parsed("soft-shadows", on).softShadows) << on;
    for (const char* off : {"0", "OFF", "false", "no"})
        EXPECT_EQ(parsed("shadows", off).shadows, ShadowMode::off) << off;
}

TEST(SettingsTable, ReadsColours) {
    const glm::vec3 orange(1.0f, 0.4f, 0.0f);
    for (const char* text : {"#ff6600", "FF6600", "#f60", "1,0.4,0", "1, .4, 0"}) {
        EXPECT_EQ(parsed("background", text).background, (Background{Background::Kind::color, orange})) << text;
    }
    EXPECT_EQ(parsed("background", "transparent").background.kind, Background::Kind::transparent);
}

TEST(SettingsTable, RefusesWrongValuesAndSaysWhatFits) {
    const std::multimap<std::string, std::string> wrong{
        {"cascades", "5"},      {"cascades", "2.5"}, {"cascades", "-1"},          {"exposure", "nan"},
        {"exposure", "0,5"},    {"exposure", "inf"}, {"background", "255,0,0"},   {"background", "#12"},
        {"background", "1,,0"}, {"ground", "2"},     {"background", "nan,0,0"},   {"tonemap", "on"},
        {"environment", ""},    {"samples", "1x"},   {"shadow-tile-size", "1000"}};
    for (const auto& [name, value] : wrong) EXPECT_THROW(parsed(name, value), UsageError) << name << ' ' << value;
    EXPECT_THAT([] { parsed("cascades", "9"); }, ThrowsMessage<UsageError>(HasSubstr("auto, 1 to 4")));
}

TEST(Validate, NamesTheSettingThatIsOutOfRange) {
    EXPECT_NO_THROW(validate({}));
    EXPECT_THAT([] { validate({.cascades = 5}); }, ThrowsMessage<UsageError>(HasSubstr("cascades")));
    EXPECT_THAT([] { validate({.ev = NAN}); }, ThrowsMessage<UsageError>(HasSubstr("ev")));
    EXPECT_THAT([] { validate({.shadowTileSize = 1000}); }, ThrowsMessage<UsageError>(HasSubstr("tile-size")));
    EXPECT_THROW(validate({.background = {Background::Kind::color, {2.0f, 0.0f, 0.0f}}}), UsageError);
}

TEST_F(Variables, OursBeatOpenGLContexts) {
    set("OPENGLCONTEXT_SHADOWS", "0");
    set("OPENGLCONTEXT_SHADOWS_SOFT", "1");
    set("OPENGLCONTEXT_SHADOW_CASCADES", "3");
    EXPECT_EQ(settingsFromEnvironment(), (Settings{.shadows = ShadowMode::off, .softShadows = true, .cascades = 3}));
    set("GNOMON_SHADOWS", "yes");
    set("GNOMON_SHADOWS_SOFT", "off");
    set("GNOMON_SHADOW_CASCADES", "0");
    EXPECT_EQ(settingsFromEnvironment(), Settings{});
}

TEST_F(Variables, EmptyMeansUnset) {
    set("GNOMON_SHADOW_CASCADES", "");
    set("OPENGLCONTEXT_SHADOW_CASCADES", "2");
    EXPECT_EQ(settingsFromEnvironment().cascades, 2);
}

TEST_F(Variables, AWrongValueNamesItsVariable) {
    set("GNOMON_SHADOW_MEMORY", "lots");
    EXPECT_THAT([] { settingsFromEnvironment(); }, ThrowsMessage<UsageError>(HasSubstr("GNOMON_SHADOW_MEMORY")));
}

TEST(Printable, EscapesWhatCouldDriveATerminalAndKeepsTheRest) {
    EXPECT_EQ(printable("Würfel 立方 🎲"), "Würfel 立方 🎲");
    EXPECT_EQ(printable("a\x1b[2J\n"), "a\\x1b[2J\\x0a");
    EXPECT_EQ(printable("\xc2\x9b"), "\\xc2\\x9b");          // A C1 control.
    EXPECT_EQ(printable("caf\xe9"), "caf\\xe9");             // Latin-1.
    EXPECT_EQ(printable("\xc0\xaf"), "\\xc0\\xaf");          // An overlong slash.
    EXPECT_EQ(printable("\xed\xa0\x80"), "\\xed\\xa0\\x80"); // A surrogate.
}

} // namespace
} // namespace gnomon
