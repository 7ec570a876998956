#pragma once
#include "app/view_options.hpp"

#include <gnomon/framing.hpp>

namespace gnomon::app {

/// One frame of a sequence.
struct Moment {
    double time = 0.0; ///< Seconds.
    double turn = 0.0; ///< Degrees that a turntable has carried the camera about the up axis.
};

/// The picture's size and the camera that `ViewOptions` give for one scene.
class Shot {
public:
    /// Uses the scene as it is posed. Throws `UsageError`, which lists the cameras, for one that is not there.
    Shot(const Scene& scene, const ViewOptions& options, UpAxis up);

    [[nodiscard]] glm::ivec2 size() const { return size_; }
    /// The scene's camera that it follows. Null if the view is fitted or placed.
    [[nodiscard]] NodeId cameraNode() const { return node_; }
    /// What the camera sees of `scene` as it is posed now, after a turntable's `turn` in degrees.
    [[nodiscard]] View view(const Scene& scene, double turn = 0.0) const;

    /// Draws a fitted camera back until it holds the scene at each of `moments`, so that it need not move
    /// during a sequence. Leaves the scene posed at the last. Other cameras stay as they are.
    void holdThrough(Scene& scene, std::span<const Moment> moments);

private:
    [[nodiscard]] View turned(View view, double degrees) const;
    [[nodiscard]] View placed(View view) const;
    [[nodiscard]] Camera lens(Camera camera) const;

    ViewOptions options_;
    NodeId node_;
    glm::ivec2 size_;
    Framing framing_;
    glm::dvec3 up_;
    glm::dvec3 pivot_{0.0};
    View fixed_; ///< Stands in for a camera of the scene's.
};

} // namespace gnomon::app
