#pragma once
#include <glm/vec2.hpp>
#include <gnomon/stats.hpp>
#include <string>
#include <vector>

namespace gnomon::app {

/// One timed frame.
struct TimedFrame {
    double milliseconds = 0.0;
    FrameStats stats;
};

/// What `gnomon bench` measured.
struct BenchRun {
    std::string renderer;
    glm::ivec2 size{0};
    double firstFrameMilliseconds = 0.0; ///< From the start of the process.
    std::vector<TimedFrame> frames;      ///< At least one.
    bool passesTimed = false;
};

/// One line of JSON.
std::string benchReport(const BenchRun& run);

} // namespace gnomon::app
