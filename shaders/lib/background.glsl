// What shows where no geometry does: premultiplied, and in the space that samples are summed in.
#include "lib/color.glsl"
#include "lib/environment.glsl"

// VRML's six sides, three by two; or an environment's own picture.
uniform sampler2D panorama;

#if defined(ENVIRONMENT_BACKGROUND)
vec3 environmentSeen(vec3 direction) {
#ifdef ENVIRONMENT_MAP
    vec3 d = environmentFromWorld(direction);
    vec2 uv = vec2(0.5 + atan(d.z, d.x + 1e-20) * (0.5 / kPi), acos(clamp(d.y, -1.0, 1.0)) / kPi);
    return textureLod(panorama, uv, 0.0).rgb * frame.levels.y;
#else
    return environmentRadiance(direction, 0.0);
#endif
}

#elif defined(BACKDROP)
uniform sampler2D skyGradient;

// Each side is upright as seen from inside (ISO/IEC 14772-1, figure 6.1).
vec4 panoramaAt(vec3 d) {
    vec3 size = abs(d);
    bool alongX = size.x > max(size.y, size.z);
    bool alongY = !alongX && size.y > size.z;
    float ahead = alongX ? d.x : alongY ? d.y : d.z;
    vec2 rightAndDown = alongX ? vec2(d.z, -d.y * sign(d.x))
                      : alongY ? vec2(d.x * sign(d.y), -d.z)
                               : vec2(-d.x, -d.y * sign(d.z));
    vec4 side = frame.panoramaSides[(alongX ? 0 : alongY ? 2 : 4) + int(ahead < 0.0)];
    vec2 texel = clamp((0.5 + 0.5 * rightAndDown / ahead) * side.zw, vec2(0.5), side.zw - 0.5);
    return textureLod(panorama, (side.xy + texel) / vec2(textureSize(panorama, 0)), 0.0);
}

// A display value.
vec3 backdropSeen(vec3 direction) {
    vec3 d = mat3(frame.backdropFromWorld) * direction;
    float fromZenith = 0.5 - 0.5 * d.y / (abs(d.y) + length(d.xz));
    vec3 color = texelFetch(skyGradient, ivec2(min(int(fromZenith * float(kSkyTexels)), kSkyTexels - 1), 0), 0).rgb;
#ifdef PANORAMA
    vec4 painted = panoramaAt(d);
    color = mix(color, painted.rgb, painted.a);
#endif
    return color;
}
#endif

vec4 backgroundAt(ivec2 pixel) {
    vec3 direction = viewDirection(vec2(pixel) + 0.5);
#if defined(ENVIRONMENT_BACKGROUND) && defined(DISPLAY_VALUES)
    return vec4(srgbFromLinear(toneCurve(environmentSeen(direction))), 1.0);
#elif defined(ENVIRONMENT_BACKGROUND)
    return vec4(toneCurve(environmentSeen(direction)), 1.0);
#elif defined(BACKDROP) && defined(DISPLAY_VALUES)
    return vec4(backdropSeen(direction), 1.0);
#elif defined(BACKDROP)
    return vec4(linearFromSrgb(backdropSeen(direction)), 1.0);
#else
    return frame.background;
#endif
}
