#include "app/renderer_log.hpp"

#include <spdlog/fmt/fmt.h>
#include <utility>

namespace gnomon::app {

LogSink RendererLog::sink() {
    return [this](Severity severity, std::string_view message) {
        const bool promoted = strict_ && severity == Severity::warning;
        if (promoted) severity = Severity::error;
        spoilt_ = spoilt_ || severity == Severity::error;
        destination_(severity, fmt::format("{}{}{}{}", source_, source_.empty() ? "" : ": ", message,
                                           promoted ? " (an error under --strict)" : ""));
    };
}

bool RendererLog::takeSpoilt() {
    return std::exchange(spoilt_, false);
}

} // namespace gnomon::app
