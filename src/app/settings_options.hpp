#pragma once
#include "app/options.hpp"

#include <gnomon/settings.hpp>
#include <map>
#include <string>

namespace gnomon::app {

/// A flag for each row of the settings table.
class SettingsOptions {
public:
    void declare(Options& options);
    /// `defaults`, overridden by the environment's variables, and those by the flags.
    [[nodiscard]] Settings resolve(const Settings& defaults = {}) const;

private:
    std::map<std::string, std::string> given_;
};

/// Declares --device, whose value `HeadlessContext` takes.
void declareDevice(Options& options, std::string& device);

} // namespace gnomon::app
