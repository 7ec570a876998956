#include "lib/frame.glsl"
#include "lib/surface.glsl"

// One light as it arrives at a surface.
struct LightSample {
    int record;
    vec3 toLight;
    vec3 color;       // Exposed and attenuated: 1 makes a white surface that faces it white.
    float visibility; // 0 in full shadow.
    float ambient;    // VRML: the share of `color` that arrives from all around, and is never shadowed.
};
