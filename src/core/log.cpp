#include <gnomon/log.hpp>
#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

namespace gnomon {

LogSink standardErrorLog() {
    auto logger = std::make_shared<spdlog::logger>("gnomon", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    logger->set_pattern("%l: %v");
    return [logger](Severity severity, std::string_view message) {
        if (severity == Severity::info) return;
        logger->log(severity == Severity::error ? spdlog::level::err : spdlog::level::warn, printable(message));
    };
}

} // namespace gnomon
