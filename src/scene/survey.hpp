#pragma once
#include "scene/deform.hpp"

#include <deque>
#include <optional>

namespace gnomon {

/// A visible shape where it stands. It points into a scene or a `Survey`.
struct PlacedShape {
    const MeshGeometry* mesh = nullptr;
    std::span<const glm::vec3> positions; ///< After morphing and skinning.
    const glm::dmat4* worldFromMesh = nullptr;
    Bounds bounds; ///< In world space.
    const Material* material = nullptr;
    bool castsShadows = true;
};

/// Calls `visit` for each visible shape at and below `top`. Posed positions last only for that call.
void forEachVisibleShape(const Scene& scene, NodeId top, const std::function<void(const PlacedShape&)>& visit);

/// The visible shapes at and below a node, as they are posed now. It lasts until the scene's next change.
class Survey {
public:
    explicit Survey(const Scene& scene, NodeId top = {});

    [[nodiscard]] std::span<const PlacedShape> shapes() const { return shapes_; }
    [[nodiscard]] const Bounds& bounds() const { return bounds_; }

private:
    std::vector<PlacedShape> shapes_;
    std::deque<std::vector<glm::vec3>> posed_;
    Bounds bounds_;
};

/// While it lives, the scene is as no camera has left it: billboards unturned, each `Lod` at its best.
class WithoutViewer {
public:
    explicit WithoutViewer(const Scene& scene);
    ~WithoutViewer();
    WithoutViewer(const WithoutViewer&) = delete;
    WithoutViewer& operator=(const WithoutViewer&) = delete;

private:
    const Scene& scene_;
    std::optional<glm::dmat4> viewer_;
};

} // namespace gnomon
