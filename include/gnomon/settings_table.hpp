#pragma once
#include <functional>
#include <gnomon/settings.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gnomon {

/// Which control edits a setting.
enum class SettingKind {
    toggle,  ///< "off" or "on".
    choice,  ///< One of `Setting::choices`.
    integer, ///< A whole number from `Setting::min` to `Setting::max`.
    number,  ///< Any number in that range.
    text,    ///< One of `Setting::choices`, or whatever else `Setting::values` describes.
};

/// One field of `Settings`, as text. Flags, variables, help, controls and PNG metadata all come from these.
struct Setting {
    std::string name{};                   ///< The flag, without its dashes.
    std::string group{};                  ///< Its heading: "Shadows", "Picture", "Debugging" or "Advanced".
    std::string help{};                   ///< One sentence.
    std::string values{};                 ///< What it takes, in words.
    std::vector<std::string> variables{}; ///< Environment variables. The first that is set wins.
    SettingKind kind = SettingKind::text; ///< Its control.
    std::vector<std::string> choices{};   ///< Its named values. A number has "auto" if 0 means that.
    double min = 0.0;                     ///< Of a number.
    double max = 0.0;                     ///< Of a number.
    /// Sets the field. Returns false, and changes nothing, if the text is not among `values`.
    std::function<bool(Settings&, std::string_view)> parse{};
    /// The field, as text that `parse` reads back exactly.
    std::function<std::string(const Settings&)> print{};
};

/// Every setting, group by group.
std::span<const Setting> settingsTable();

/// Sets the setting called `name` from text. Throws `UsageError`, which says what it takes.
void setSetting(Settings& settings, std::string_view name, std::string_view value);

/// `defaults`, overridden by those GNOMON_* and OPENGLCONTEXT_* variables that are set and not empty.
/// Throws `UsageError`, which names the variable, for a wrong value.
Settings settingsFromEnvironment(Settings defaults = {});

/// Throws `UsageError`, which names the setting, if one is out of range.
void validate(const Settings& settings);

} // namespace gnomon
