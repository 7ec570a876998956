#include "swatch.hpp"

#include <glm/gtc/color_space.hpp>

namespace gnomon::test {
namespace {

Transform facingOrigin(const glm::dvec3& from) {
    const bool upright = from.x == 0.0 && from.z == 0.0;
    return lookAt(from, glm::dvec3(0.0), upright ? glm::dvec3(0.0, 0.0, -1.0) : kOverhead);
}

testing::AssertionResult withinOf(const glm::dvec3& value, const glm::dvec3& expected, const glm::dvec3& tolerance) {
    if (glm::all(glm::lessThanEqual(glm::abs(value - expected), tolerance))) return testing::AssertionSuccess();
    return near(value, expected, 0.0);
}

} // namespace

glm::dvec3 tilted(double fromUp, double around) {
    const glm::dvec2 angles = glm::radians(glm::dvec2(fromUp, around));
    return {std::sin(angles.x) * std::sin(angles.y), std::cos(angles.x), std::sin(angles.x) * std::cos(angles.y)};
}

Texture rowOf(std::vector<glm::u8vec4> texels) {
    Image image(int(texels.size()), 1);
    image.pixels = std::move(texels);
    return {std::make_shared<Image>(std::move(image)), {.smoothNear = false, .smoothFar = false, .mipmaps = false}};
}

float decoded(int srgb) {
    return glm::convertSRGBToLinear(glm::vec3(float(srgb) / 255.0f)).x;
}

testing::AssertionResult closeTo(const glm::dvec3& value, const glm::dvec3& expected, double share) {
    return withinOf(value, expected, glm::max(share * expected, 0.5 / 255.0));
}

testing::AssertionResult shows(const glm::ivec3& value, const glm::dvec3& expected) {
    return withinOf(value, expected, glm::dvec3(1.0));
}

Swatch::Swatch() {
    size = {33, 33};
    settings.shadows = ShadowMode::off;
    settings.tonemap = ToneMap::none;
    settings.background = {Background::Kind::color};
    view.camera = {.orthographic = true, .halfHeight = 1.0};
    seeFrom(kOverhead);
}

void Swatch::seeFrom(const glm::dvec3& toEye) {
    view.pose = facingOrigin(5.0 * toEye).matrix();
}

void Swatch::shine(const Light& light, const glm::dvec3& from) {
    scene.setLight(lightNode, light);
    scene.setTransform(lightNode, facingOrigin(from));
}

void Swatch::shine(const glm::dvec3& toLight) {
    shine({.type = LightType::sun, .intensity = float(kPi)}, toLight);
}

NodeId Swatch::addSheet(double height, const Material& material) {
    return addSquare({0.0, height, 0.0}, 2.0f, scene.addMaterial(material));
}

glm::dvec3 Swatch::radiance() {
    return linearStill().at(size.x / 2, size.y / 2);
}

glm::ivec4 Swatch::color() {
    return still().at(size.x / 2, size.y / 2);
}

} // namespace gnomon::test
