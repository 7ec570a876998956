#include "rendering.hpp"

#include <algorithm>
#include <glad/gl.h>
#include <glm/gtc/color_space.hpp>
#include <gnomon/headless.hpp>

namespace gnomon::test {
namespace {

struct SharedDevice {
    SharedDevice() { failOnGlErrors(context.loader()); }

    HeadlessContext context{"cpu"};
    std::vector<std::string> warnings;
    Renderer renderer{context.loader(), {}, strictLog(&warnings)};
};

/// Closes the device before the driver's own statics are destroyed.
class DeviceEnvironment : public testing::Environment {
public:
    void SetUp() override { device = std::make_unique<SharedDevice>(); }
    void TearDown() override { device.reset(); }

    std::unique_ptr<SharedDevice> device;
};

const auto* const kEnvironment =
    dynamic_cast<DeviceEnvironment*>(testing::AddGlobalTestEnvironment(new DeviceEnvironment));

void reportGlMessage(GLenum /*source*/, GLenum type, GLuint /*id*/, GLenum /*severity*/, GLsizei /*length*/,
                     const GLchar* message, const void* /*user*/) {
    if (type == GL_DEBUG_TYPE_ERROR || type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR) ADD_FAILURE() << "OpenGL: " << message;
}

} // namespace

const char* nameOf(Path path) {
    return path == Path::still ? "still" : "real time";
}

const char* nameOf(LightType type) {
    return std::array{"sun", "spot", "point"}.at(std::size_t(type));
}

void failOnGlErrors(GlLoader loader) {
    const auto enable = reinterpret_cast<PFNGLENABLEPROC>(loader("glEnable"));
    enable(GL_DEBUG_OUTPUT);
    enable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    reinterpret_cast<PFNGLDEBUGMESSAGECALLBACKPROC>(loader("glDebugMessageCallback"))(reportGlMessage, nullptr);
}

LogSink strictLog(std::vector<std::string>* warnings) {
    return [warnings](Severity severity, std::string_view message) {
        if (severity == Severity::error) ADD_FAILURE() << message;
        if (severity == Severity::warning && warnings != nullptr) warnings->emplace_back(message);
    };
}

testing::AssertionResult samePicture(const Image& a, const Image& b, int steps, int pixels) {
    if (a.pixels.empty() || a.width != b.width || a.height != b.height)
        return testing::AssertionFailure() << "the pictures are empty or differ in size";
    int differing = 0;
    int largest = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) {
        if (a.pixels[i] == b.pixels[i]) continue;
        const glm::ivec4 gap = glm::abs(glm::ivec4(a.pixels[i]) - glm::ivec4(b.pixels[i]));
        const int most = std::max({gap.r, gap.g, gap.b, gap.a});
        differing += most > steps ? 1 : 0;
        largest = std::max(largest, most);
    }
    return testing::AssertionResult(differing <= pixels) << differing << " pixels differ, by up to " << largest;
}

Rendering::Rendering() {
    kEnvironment->device->context.makeCurrent();
    kEnvironment->device->warnings.clear();
    lookFrom({5.0, 6.0, 8.0});
}

GlLoader Rendering::loader() {
    return kEnvironment->device->context.loader();
}

const std::vector<std::string>& Rendering::warnings() {
    return kEnvironment->device->warnings;
}

Renderer& Rendering::renderer() const {
    Renderer& shared = kEnvironment->device->renderer;
    shared.setSettings(settings);
    return shared;
}

NodeId Rendering::addFloor(float side) {
    return addSquare(glm::dvec3(0.0), side);
}

NodeId Rendering::addBox(const glm::dvec3& center, const glm::dvec3& sides, MaterialId material) {
    return scene.add(Shape{box_, material}, {.translation = center, .scale = sides});
}

NodeId Rendering::addSquare(const glm::dvec3& center, float side, MaterialId material) {
    return scene.add(Shape{planeMesh(glm::vec2(side)), material}, {.translation = center});
}

NodeId Rendering::addLight(LightType type, const glm::dvec3& from, const glm::dvec3& target,
                           const ShadowOptions& shadow) {
    const double squared = type == LightType::sun ? 1.0 : glm::dot(from - target, from - target);
    return scene.add(Light{.type = type, .intensity = float(2.0 * squared), .innerCone = 0.6f, .shadow = shadow},
                     lookAt(from, target));
}

void Rendering::addClutter(unsigned seed) {
    Dice dice(seed);
    addFloor();
    const std::array meshes{box_, sphereMesh(0.5f, 24), cylinderMesh(0.3f, 1.5f, 16)};
    for (std::size_t i = 0; i < 12; ++i) {
        Transform place = dice.transform();
        place.translation.y = dice.between(0.2, 1.5);
        scene.add(Shape{meshes.at(i % meshes.size())}, place);
    }
}

void Rendering::lookFrom(const glm::dvec3& eye, const glm::dvec3& target) {
    view.pose = lookAt(eye, target).matrix();
}

void Rendering::lookDown(double halfHeight) {
    view = {lookAt({0.0, 0.01, 0.0}, glm::dvec3(0.0), {0.0, 0.0, -1.0}).matrix(),
            {.orthographic = true, .halfHeight = halfHeight}};
}

Image Rendering::still() {
    return renderer().render(scene, view, size).color;
}

HdrImage Rendering::linearStill() {
    return renderer().render(scene, view, size, {.color = false, .linear = true}).linear;
}

Image Rendering::frame() {
    frames();
    return renderer().offscreenImage();
}

FrameStats Rendering::frames(int count) {
    Renderer& drawing = renderer();
    for (int i = 0; i < count; ++i) drawing.drawOffscreen(scene, view, size);
    return drawing.stats();
}

Raster<float> Rendering::visibility(Path path) {
    if (path == Path::still)
        return renderer().render(scene, view, size, {.color = false, .visibility = true}).visibility;
    settings.debugView = DebugView::visibility;
    const Image picture = frame();
    settings.debugView = DebugView::none;
    std::array<float, 256> linear{};
    for (std::size_t i = 0; i < linear.size(); ++i)
        linear.at(i) = float(glm::convertSRGBToLinear(glm::dvec3(double(i) / 255.0)).x);
    Raster<float> result(size.x, size.y);
    std::ranges::transform(picture.pixels, result.pixels.begin(), [&](glm::u8vec4 pixel) { return linear[pixel.g]; });
    return result;
}

glm::ivec2 Rendering::pixelOf(const glm::dvec3& point) const {
    const glm::dvec4 seen = glm::inverse(view.pose) * glm::dvec4(point, 1.0);
    const glm::dvec2 half = halfExtent(view.camera, size) * (view.camera.orthographic ? 1.0 : -seen.z);
    const glm::ivec2 pixel(glm::floor(glm::dvec2(size) * (0.5 + 0.5 * glm::dvec2(seen.x, -seen.y) / half)));
    if (glm::clamp(pixel, glm::ivec2(0), size - 1) != pixel) throw std::out_of_range("the point is out of view");
    return pixel;
}

void Rendering::expectTrueShadows(double leastShadowed) {
    constexpr double kMostAcneOrLeak = 0.05;
    const Truth truth = trace(scene, view, size);
    for (const Path path : kPaths) {
        SCOPED_TRACE(nameOf(path));
        const Verdict verdict = judge(visibility(path), truth);
        ASSERT_GT(verdict.judged, size.x * size.y / 20);
        ASSERT_GE(verdict.shadowed, leastShadowed);
        EXPECT_LT(verdict.edgeError, path == Path::still ? 0.4 : 0.6);
        EXPECT_LE(verdict.acne, kMostAcneOrLeak);
        EXPECT_LE(verdict.leak, kMostAcneOrLeak);
    }
}

} // namespace gnomon::test
