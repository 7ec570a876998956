#pragma once
#include <gnomon/scene.hpp>
#include <gnomon/settings.hpp>

namespace gnomon::demos {

/// Three moving shapes under a warm spot, a cool point light and a sun.
Scene shadowScene(Shading shading);

/// A field of `lamps` shadowed lamps, each in a ring of pillars, with balls that roll among them.
Scene nightScene(int lamps, Shading shading);

/// What both scenes are lit for.
inline Settings settings() {
    return {.exposure = 1.0f, .background = {Background::Kind::color, glm::vec3(4, 10, 30) / 255.0f}};
}

} // namespace gnomon::demos
