#pragma once
#include <array>
#include <glm/vec3.hpp>
#include <gnomon/image.hpp>
#include <memory>
#include <optional>
#include <vector>

namespace gnomon {

/// VRML97's Fog. It applies to VRML materials.
struct Fog {
    glm::vec3 color{1.0f};        ///< A display value.
    float visibilityRange = 0.0f; ///< Metres at which nothing shows. 0 is no fog.
    bool exponential = false;     ///< Else linear.
    bool operator==(const Fog&) const = default;
};

/// VRML97's Background, around its node's Y axis. Colours are display values.
struct Backdrop {
    std::vector<glm::vec3> skyColors;                     ///< From the zenith down.
    std::vector<float> skyAngles;                         ///< Radians from the zenith, for every colour but the first.
    std::vector<glm::vec3> groundColors;                  ///< From the nadir up.
    std::vector<float> groundAngles;                      ///< Radians from the nadir, for every colour but the first.
    std::array<std::shared_ptr<const Image>, 6> panorama; ///< Right, left, top, bottom, back, front; or null.
    bool operator==(const Backdrop&) const = default;
};

/// What a VRML world says about its surroundings. A scene obeys the first that it was given.
struct Atmosphere {
    bool headlight = true;              ///< A white light along the view, which casts no shadow.
    Fog fog{};                          ///< None by default.
    std::optional<Backdrop> backdrop{}; ///< Else `Settings::background` alone decides.
    bool operator==(const Atmosphere&) const = default;
};

} // namespace gnomon
