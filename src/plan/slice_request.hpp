#pragma once
#include "plan/slice.hpp"

namespace gnomon {

/// A light counts as moving until it has kept still for this many frames.
constexpr std::uint32_t kFramesToRest = 4;

/// What all the planning of one frame shares.
struct PlanContext {
    const Settings* settings = nullptr;
    /// A still fits its slices tightly to what is seen. Real-time frames lay them out to last.
    bool still = false;
    std::uint32_t frame = 0;
    bool onlyTurning = false; ///< The camera has the place and the lens that it had in the last frame.
    double walked = 0.0;      ///< Metres from where it last had them.
    float exposure = 1.0f;
    double sceneRadius = 1.0;
    bool viewpointShutIn = false;
    bool allReceive = true; ///< No visible surface ignores shadows.
    /// With fewer lamps in a tile, finding those behind walls costs more than lighting with them.
    double lampsWorthHiding = 1.5;
    bool clipControl = false;
    int cascadeLimit = 4;   ///< For `Settings::cascades` 0.
    NodeId debugLight;      ///< Null is the first light that the renderer added.
    double cameraFar = 0.0; ///< The depth at which the camera stops drawing; may be infinite.
};

/// A slice that this frame reads, as it should be.
struct SliceRequest {
    Slice* slice = nullptr;
    const LightEntry* light = nullptr;
    SliceSpace space;
    SliceGrid grid;
    CellMask wanted;   ///< The cells that are read.
    int spareRows = 0; ///< Rows of unfilled cells to draw although nothing reads them yet.
    bool lightMoving = false;
    float importance = 0.0f; ///< Lit pixels, roughly.
    int cascade = -1;
};

} // namespace gnomon
