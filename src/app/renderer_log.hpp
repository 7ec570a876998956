#pragma once
#include <gnomon/log.hpp>
#include <string>

namespace gnomon::app {

/// Passes on a renderer's messages with the scene's name, and notes those that spoil a picture: the driver's
/// errors, and under --strict any warning. It never throws, so the renderer is not stopped half-way through a frame.
class RendererLog {
public:
    RendererLog(LogSink destination, bool strict) : destination_(std::move(destination)), strict_(strict) {}

    /// For a renderer that this outlives.
    [[nodiscard]] LogSink sink();
    void setSource(std::string source) { source_ = std::move(source); }
    /// True if a picture was spoilt since the last call.
    bool takeSpoilt();

private:
    LogSink destination_;
    bool strict_;
    std::string source_;
    bool spoilt_ = false;
};

} // namespace gnomon::app
