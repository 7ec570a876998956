#include "core/text.hpp"

#include <gnomon/log.hpp>
#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

namespace gnomon {

std::string printable(std::string_view text) {
    std::string result;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto byte = static_cast<unsigned char>(text[i]);
        const auto next = static_cast<unsigned char>(i + 1 < text.size() ? text[i + 1] : 0);
        if (byte < 0x20 || byte == 0x7F) {
            result += fmt::format("\\x{:02x}", byte);
        } else if (byte == 0xC2 && next >= 0x80 && next < 0xA0) { // The C1 controls, in UTF-8.
            result += fmt::format("\\u{:04x}", next);
            ++i;
        } else {
            result += text[i];
        }
    }
    return result;
}

LogSink standardErrorLog() {
    auto logger = std::make_shared<spdlog::logger>("gnomon", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    logger->set_pattern("%l: %v");
    return [logger](Severity severity, std::string_view message) {
        if (severity == Severity::info) return;
        logger->log(severity == Severity::error ? spdlog::level::err : spdlog::level::warn, printable(message));
    };
}

} // namespace gnomon
