#pragma once
#include "plan/draw_list.hpp"
#include "plan/eye.hpp"

namespace gnomon {

struct CameraOptions {
    bool still = false;
    bool displayValues = false;    ///< VRML materials are the deferred ones, and all others forward.
    bool everythingOpaque = false; ///< For the passes that want one surface for each pixel.
    bool antialiased = false;      ///< Several samples see finer detail than one does.
};

/// What the camera sees, sorted into passes.
struct CameraDraws {
    DrawList list;
    BatchRange opaque;              ///< Into the G-buffer. It includes `forward`, for which it is the depth pre-pass.
    BatchRange forward;             ///< Opaque, but with more to them than the G-buffer holds.
    BatchRange behindGlass;         ///< Blended, and farther than the nearest of the next. Far to near.
    BatchRange transmissive;        ///< Far to near.
    BatchRange blended;             ///< The rest. Far to near.
    std::vector<Bounds> seeThrough; ///< Around the last three, which the depth buffer does not show.
    bool glowing = false;           ///< Something in `opaque` is emissive or unlit.
    bool selfLit = false;           ///< Something shows without any light.
    bool anyDeferred = false;       ///< Something in `opaque` is not in `forward`.
    bool allReceive = true;
    std::int64_t boundsTested = 0;

    /// Culls, and closes in `eye`'s near and far planes on what is left.
    void collect(const SceneTables& tables, Eye& eye, const CameraOptions& options);
    [[nodiscard]] bool hasForward() const { return forward.count + transmissive.count + blended.count > 0; }
};

} // namespace gnomon
