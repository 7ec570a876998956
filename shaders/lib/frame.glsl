// The frame's uniforms, and the way from a pixel to a point.
#include "shared/frame_uniforms.h"
#include "shared/layout.h"

layout(std140) uniform Frame {
    FrameUniforms frame;
};

const float kPi = 3.14159265;
const float kBrightest = 60000.0; // What a half float holds.
// The alpha of an unlit pixel. Blending wears it down, so alpha past 1 is the share that is not to be tone mapped.
const float kUnlitCoverage = 2.0;

float saturate(float x) {
    return clamp(x, 0.0, 1.0);
}

float largest(vec3 v) {
    return max(v.x, max(v.y, v.z));
}

// Zero stays zero.
vec3 unit(vec3 v) {
    return v * inversesqrt(max(dot(v, v), 1e-37));
}

// Metres along the camera's axis, from a depth buffer value.
float decodeDepth(float stored) {
    return (frame.depthDecoding.x + frame.depthDecoding.y * stored) /
           (frame.depthDecoding.z + frame.depthDecoding.w * stored);
}

// Metres by which `decodeDepth` may be wrong.
float depthUncertainty(float depth) {
    vec4 k = frame.depthDecoding;
    return frame.forward.w * mix(-k.y, depth * depth / max(k.x, 1e-30), frame.pictureCorner.w) + 1e-6 * depth;
}

float pixelSize(float depth) {
    return frame.pixelRight.w + frame.pixelUp.w * depth;
}

vec3 sideways(vec2 fragment) {
    return frame.pictureCorner.xyz + frame.pixelRight.xyz * fragment.x + frame.pixelUp.xyz * fragment.y;
}

vec3 viewDirection(vec2 fragment) {
    return normalize(sideways(fragment) * frame.pictureCorner.w + frame.forward.xyz);
}

vec3 relativePosition(vec2 fragment, float depth) {
    return sideways(fragment) * mix(1.0, depth, frame.pictureCorner.w) + frame.forward.xyz * depth;
}
