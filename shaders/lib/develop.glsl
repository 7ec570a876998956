// From a pixel's exposed radiance to what a pass writes: the radiance itself (KEEP_RADIANCE), a running mean
// of tone mapped samples (AVERAGE), or else the finished pixel. Colours are premultiplied until the last step.
#include "lib/background.glsl"
#include "lib/color.glsl"

uniform sampler2D earlierMean;

vec4 straight(vec4 premultiplied) {
    return vec4(premultiplied.rgb / max(premultiplied.a, 1e-6), premultiplied.a);
}

vec4 toneMapped(vec4 radiance) {
    float unlit = max(radiance.a - 1.0, 0.0);
    radiance.a -= unlit;
    vec3 color = straight(radiance).rgb;
    return vec4(mix(toneCurve(color), displayable(color), unlit), 1.0) * radiance.a;
}

vec4 encode(vec4 mean) {
    vec4 color = straight(mean);
#if defined(LINEAR_OUTPUT) && defined(DISPLAY_VALUES)
    color.rgb = linearFromSrgb(color.rgb);
#elif !defined(LINEAR_OUTPUT) && !defined(DISPLAY_VALUES)
    color.rgb = srgbFromLinear(color.rgb);
#endif
    return color;
}

vec4 develop(vec4 radiance, ivec2 pixel) {
#ifdef KEEP_RADIANCE
    return radiance;
#else
    vec4 color = toneMapped(radiance);
    color += backgroundAt(pixel) * (1.0 - color.a);
#ifdef AVERAGE
    return frame.levels.w == 1.0 ? color : mix(texelFetch(earlierMean, pixel, 0), color, frame.levels.w);
#else
    return encode(color);
#endif
#endif
}
