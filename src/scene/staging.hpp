#pragma once
#include <gnomon/scene.hpp>
#include <gnomon/settings.hpp>
#include <optional>

namespace gnomon {

/// The defaults that make a scene look right with no options. None depends on the scene's time, on the
/// camera in use, or on whether shadows are on.
struct Staging {
    bool displayValues = false;    ///< Only VRML is shown: light, blend and fog without decoding or tone mapping.
    float exposure = 1.0f;         ///< `Settings::exposure`, or the metered one; without `ev`.
    float emissiveScale = 1.0f;    ///< Luminance of an emissive or unlit value of 1.
    float environmentScale = 0.0f; ///< Multiplies the environment map. The studio's mean radiance is 1.
    std::optional<Light> keyLight; ///< A sun, for a scene with no lights.
    glm::dvec3 towardKeyLight{0.0, 1.0, 0.0};
    bool viewpointShutIn = false; ///< Geometry encloses the first viewpoint, so unmarked VRML suns do not cast.
    Bounds bounds;                ///< Of the visible shapes at time 0.
};

/// Visits the whole scene. It may pose the scene at other times, and poses it back.
Staging stageScene(Scene& scene, const Settings& settings);

/// True if `mesh` is a bulb around a lamp: small beside `sceneRadius`, and enclosing `lamp`.
bool isBulb(const MeshGeometry& mesh, const glm::dmat4& worldFromMesh, const glm::dvec3& lamp, double sceneRadius);

} // namespace gnomon
