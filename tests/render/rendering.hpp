#pragma once
#include "judge.hpp"
#include "support/maths.hpp"

#include <array>
#include <gnomon/renderer.hpp>

namespace gnomon::test {

/// The two ways to a picture, which plan their shadows differently.
enum class Path { still, realTime };
inline constexpr std::array kPaths{Path::still, Path::realTime};
inline constexpr std::array kLightTypes{LightType::sun, LightType::spot, LightType::point};

const char* nameOf(Path path);
const char* nameOf(LightType type);

/// Fails the running test at any error that the current context's driver reports.
void failOnGlErrors(GlLoader loader);
/// Fails the running test at `Severity::error`, and keeps warnings in `warnings`, if that is given.
LogSink strictLog(std::vector<std::string>* warnings = nullptr);

/// Passes if at most `pixels` differ by more than `steps` in some channel.
testing::AssertionResult samePicture(const Image& a, const Image& b, int steps = 0, int pixels = 0);

/// A scene, a view and settings to fill in, and ways to draw them. All tests share one context and one renderer,
/// because compiling shaders is most of their cost.
class Rendering : public testing::Test {
public:
    Rendering();

    static GlLoader loader();
    /// What the renderer has warned of during this test.
    static const std::vector<std::string>& warnings();
    /// The shared renderer, under `settings`.
    [[nodiscard]] Renderer& renderer() const;

    NodeId addFloor(float side = 12.0f);
    NodeId addBox(const glm::dvec3& center, const glm::dvec3& sides = glm::dvec3(1.0), MaterialId material = {});
    /// A level square, facing up.
    NodeId addSquare(const glm::dvec3& center, float side, MaterialId material = {});
    /// It is moderately bright at `target`.
    NodeId addLight(LightType type, const glm::dvec3& from, const glm::dvec3& target = glm::dvec3(0.0),
                    const ShadowOptions& shadow = {});
    /// Boxes, spheres and cylinders above the middle of a floor, some of them mirrored.
    void addClutter(unsigned seed);
    template <class Edit> void editLight(NodeId node, const Edit& edit) {
        Light light = *scene.light(node);
        edit(light);
        scene.setLight(node, light);
    }
    void lookFrom(const glm::dvec3& eye, const glm::dvec3& target = glm::dvec3(0.0));
    /// An orthographic view of the floor from just above it, with +X to the right and +Z down.
    void lookDown(double halfHeight);

    Image still();
    HdrImage linearStill();
    Image frame();
    /// Draws `count` real-time frames, and returns what the last one did.
    FrameStats frames(int count = 1);
    /// Of the first light.
    Raster<float> visibility(Path path = Path::still);
    /// The value of the pixel in which `point` falls.
    template <class Pixel> [[nodiscard]] Pixel valueAt(const Raster<Pixel>& picture, const glm::dvec3& point) const {
        const glm::ivec2 pixel = pixelOf(point);
        return picture.at(pixel.x, pixel.y);
    }
    /// Compares the first light's shadows with the ray tracer's on both paths. At least `leastShadowed` per cent
    /// of the picture must be in shadow, or the scene would prove nothing.
    void expectTrueShadows(double leastShadowed = 2.0);

    Scene scene;
    View view;
    glm::ivec2 size{200, 150};
    Settings settings{.samples = 1, .environment = "none", .exposure = 1.0f};

private:
    [[nodiscard]] glm::ivec2 pixelOf(const glm::dvec3& point) const;

    Mesh box_ = boxMesh();
};

} // namespace gnomon::test
