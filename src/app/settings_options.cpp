#include "app/settings_options.hpp"

#include <gnomon/settings_table.hpp>
#include <spdlog/fmt/fmt.h>

namespace gnomon::app {

void SettingsOptions::declare(Options& options) {
    for (const Setting& setting : settingsTable()) {
        const auto remember = [this, &setting](std::string_view text) {
            Settings trial;
            given_[setting.name] = text;
            return setting.parse(trial, text);
        };
        const bool toggle = setting.kind == SettingKind::toggle;
        options.group(setting.group + " settings");
        options.add({.names = "--" + setting.name,
                     .placeholder = toggle ? "[on|off]" : "VALUE",
                     .help = fmt::format("{} Takes {}. Default: {}, or ${}.", setting.help, setting.values,
                                         setting.print({}), setting.variables.front()),
                     .set = remember,
                     .expected = setting.values,
                     .kind = toggle ? Option::Kind::toggle : Option::Kind::value});
    }
}

Settings SettingsOptions::resolve(const Settings& defaults) const {
    Settings settings = settingsFromEnvironment(defaults);
    for (const auto& [name, value] : given_) setSetting(settings, name, value);
    return settings;
}

void declareDevice(Options& options, std::string& device) {
    options.text("--device", "DEVICE", device,
                 "auto (the first GPU, else the CPU), gpu, cpu, or an index from gnomon info.");
    options.orVariable("GNOMON_DEVICE");
}

} // namespace gnomon::app
