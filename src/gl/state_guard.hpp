#pragma once
#include "gl/device.hpp"

#include <functional>
#include <vector>

namespace gnomon::gl {

/// Saves all the state that the renderer changes or depends on, and puts the context into the state that
/// every pass assumes: GL's defaults, but for reversed depth. The host gets its own back on destruction.
class StateGuard {
public:
    /// Covers texture units 0 to `units` - 1.
    StateGuard(const Device& gl, int units);
    ~StateGuard();
    StateGuard(const StateGuard&) = delete;
    StateGuard(StateGuard&&) = delete;
    StateGuard& operator=(const StateGuard&) = delete;
    StateGuard& operator=(StateGuard&&) = delete;

private:
    void guardIndexedState();
    void guardSwitches();
    void guardRasterization();
    void guardBlending();
    void guardBindings();
    void guardTextures(int units);
    void guardPixelTransfer();

    const Device* gl_;
    std::vector<std::function<void(const Device&)>> undo_; ///< Run last to first.
};

} // namespace gnomon::gl
