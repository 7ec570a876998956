#pragma once
#include "formulas.hpp"
#include "render/rendering.hpp"

namespace gnomon::test {

inline constexpr glm::dvec3 kOverhead{0.0, 1.0, 0.0};

/// The direction `fromUp` degrees from +Y, and `around` degrees from +Z toward +X.
glm::dvec3 tilted(double fromUp, double around = 0.0);
/// An unfiltered texture of one row.
Texture rowOf(std::vector<glm::u8vec4> texels);
/// What an 8-bit sRGB value stands for.
float decoded(int srgb);

/// Passes if each channel is within `share` of what is expected, or within half an 8-bit step.
testing::AssertionResult closeTo(const glm::dvec3& value, const glm::dvec3& expected, double share = 0.015);
/// Passes if each channel is within one step.
testing::AssertionResult shows(const glm::ivec3& value, const glm::dvec3& expected);

/// A level square 2 m wide at the origin, seen from above with parallel rays, and nothing to light it.
class Swatch : public Rendering {
public:
    Swatch();

    void paint(const Material& material) { scene.setMaterial(paintId, material); }
    /// The middle pixel stays on the origin.
    void seeFrom(const glm::dvec3& toEye);
    /// Replaces the scene's one light with one that faces the origin.
    void shine(const Light& light, const glm::dvec3& from);
    /// A sun of pi lux.
    void shine(const glm::dvec3& toLight);
    /// Another square like it, `height` metres above.
    NodeId addSheet(double height, const Material& material);

    /// Of the middle pixel.
    glm::dvec3 radiance();
    glm::ivec4 color();

    MaterialId paintId = scene.addMaterial({});
    NodeId square = addSquare(glm::dvec3(0.0), 2.0f, paintId);
    NodeId lightNode = scene.add(Light{.enabled = false}); ///< Being there, it keeps the default key light away.
};

} // namespace gnomon::test
