// The floor that shows only the shadows that fall on it.
#include "lib/surface.glsl"

const float kGroundShadowOpacity = 0.6;

// `arriving` is the light that arrives, and that would without shadows. Other surfaces keep `color`.
vec4 withGround(Surface s, vec2 arriving, vec4 color) {
#ifdef GROUND
    if (s.ground) return vec4(0.0, 0.0, 0.0, kGroundShadowOpacity * (arriving.y - arriving.x) / max(arriving.y, 0.1));
#endif
    return color;
}
