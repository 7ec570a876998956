#pragma once
#include "app/view_options.hpp"
#include "app/viewer/document.hpp"

#include <gnomon/settings.hpp>

namespace gnomon::app {

/// A line for a POSIX shell that renders `source` into `output`. It names the settings that differ from `usual`.
std::string shellCommand(const Source& source, double time, const ViewOptions& view, const Settings& settings,
                         const Settings& usual, const std::string& output);

} // namespace gnomon::app
