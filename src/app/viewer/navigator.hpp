#pragma once
#include "app/shot.hpp"
#include "app/viewer/pick.hpp"

namespace gnomon::app {

/// The viewer's camera. It shows what `gnomon render` would for the same options until the user steers it, and from
/// then on what an eye and a target give. Either way, `options` reproduce its view exactly.
class Navigator {
public:
    /// `scene` must outlive it. Its contents may be replaced, if `refresh` or `show` comes next.
    Navigator(const Scene& scene, glm::ivec2 size, UpAxis up) : scene_(&scene), size_(size), up_(up) {}

    /// Throws `UsageError` for a camera that the scene lacks.
    void show(ViewOptions options);
    /// Shows the camera of that index.
    void showCamera(std::size_t index);
    /// Fits or finds the camera again, in a scene that has been reloaded.
    void refresh();
    void reshape(glm::ivec2 size, UpAxis up);
    /// Fills the picture with a node, or with everything, from the present direction.
    void frame(NodeId subject = {});

    /// Carries the eye around the target, for a drag of `pixels`.
    void orbit(glm::dvec2 pixels);
    /// Turns the eye where it stands.
    void look(glm::dvec2 pixels);
    /// Slides the camera so that what is `depth` metres away moves by `pixels`.
    void pan(glm::dvec2 pixels, double depth);
    /// Magnifies by `factor` about what is under `pixel`, which stays there.
    void zoom(glm::dvec2 pixel, double factor);
    /// Moves right, up and back, in units of a distance that suits the view.
    void fly(const glm::dvec3& steps);

    [[nodiscard]] Viewport viewport() const;
    /// Metres along the axis to the surface under `pixel`, or else to what the camera turns about.
    [[nodiscard]] double depthUnder(glm::dvec2 pixel) const;
    /// The scene's camera that it follows, or null.
    [[nodiscard]] NodeId cameraNode() const { return shot_ ? shot_->cameraNode() : NodeId{}; }
    [[nodiscard]] glm::dvec3 up() const { return up_ == UpAxis::y ? glm::dvec3(0, 1, 0) : glm::dvec3(0, 0, 1); }
    /// What gives this view at the scene's present time.
    ViewOptions options();

private:
    /// A camera that keeps the horizon level.
    struct Rig {
        glm::dvec3 eye{0.0, 0.0, 1.0};
        glm::dvec3 target{0.0};
        double fov = Framing{}.fov; ///< Degrees. With parallel rays, what the picture spans at the target.
        bool orthographic = false;

        [[nodiscard]] double distance() const { return glm::distance(eye, target); }
    };

    void takeOver();
    void steerFrom(const View& view, double distance);
    void shift(const glm::dvec3& offset);
    [[nodiscard]] Rig rounded() const;
    [[nodiscard]] double pivotDepth() const;
    [[nodiscard]] glm::dvec3 swung(glm::dvec2 radians) const;

    const Scene* scene_;
    glm::ivec2 size_;
    UpAxis up_;
    ViewOptions options_;
    std::optional<Shot> shot_; ///< Empty once the user has steered.
    double shotTime_ = 0.0;
    Rig rig_;
    double sceneRadius_ = 1.0;
};

} // namespace gnomon::app
