// Chooses the lighting model, for the deferred and the forward pass alike.
#if defined(VISIBILITY_LIGHTING)
#include "lib/visibility_lighting.glsl"
#elif defined(VRML_LIGHTING)
#include "lib/vrml_lighting.glsl"
#else
#include "lib/pbr_lighting.glsl"
#endif

vec4 lightSurface(Surface s, ivec2 pixel) {
    vec4 color = shadeSurface(s, pixel);
#if defined(SHOW_CASCADES) && SHADOWED_SUNS > 0
    const vec3 kTints[4] = vec3[](vec3(1.0, 0.25, 0.25), vec3(0.25, 1.0, 0.25), vec3(0.3, 0.4, 1.0), vec3(1.0, 1.0, 0.2));
    color.rgb = kTints[cascadeAt(0, cascadeDistance(s))] * (0.05 * color.a + dot(color.rgb, vec3(1.0 / 3.0)));
#endif
    return color;
}
