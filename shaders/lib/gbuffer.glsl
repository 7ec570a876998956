// A surface in three 32-bit words, and a fourth for scenes that glow. Under VRML, the words that PBR
// spends on roughness and emission hold the scope and the material's index.
#include "lib/frame.glsl"
#include "lib/surface.glsl"

const float kLargestBulge = 64.0; // Pixels.
const uint kUnlitBit = 0x80000000u;
const uint kReceivesBit = 0x40000000u;
const uint kGroundBit = 0x80000000u;

uint toBits(float value, int count, int first) {
    return uint(int(saturate(value) * float((1 << count) - 1) + 0.5) << first);
}

int bitsAt(uint word, int count, int first) {
    return int(word >> first) & ((1 << count) - 1);
}

float fromBits(uint word, int count, int first) {
    return float(bitsAt(word, count, first)) * (1.0 / float((1 << count) - 1));
}

uint packColor(vec3 color) {
    return toBits(color.r, 8, 0) | toBits(color.g, 8, 8) | toBits(color.b, 8, 16);
}

vec3 unpackColor(uint word) {
    return vec3(fromBits(word, 8, 0), fromBits(word, 8, 8), fromBits(word, 8, 16));
}

// Octahedral, with `count` bits for each coordinate. The axes are exact.
uint packDirection(vec3 n, int count) {
    n /= abs(n.x) + abs(n.y) + abs(n.z);
    vec2 folded = n.xy + mix(vec2(-1.0), vec2(1.0), greaterThanEqual(n.xy, vec2(0.0))) * max(-n.z, 0.0);
    float middle = float((1 << (count - 1)) - 1);
    ivec2 code = ivec2(folded * middle + (middle + 0.5));
    return uint(code.x | (code.y << count));
}

vec3 unpackDirection(uint word, int count) {
    vec2 folded = vec2(bitsAt(word, count, 0), bitsAt(word, count, count)) * (1.0 / float((1 << (count - 1)) - 1)) - 1.0;
    float z = 1.0 - abs(folded.x) - abs(folded.y);
    return normalize(vec3(folded - sign(folded) * max(-z, 0.0), z));
}

// Nine bits for each channel and a shared exponent, from 2^-15 up.
uint packGlow(vec3 glow) {
    glow = clamp(glow, 0.0, 65000.0);
    int exponent = max((floatBitsToInt(max(glow.r, max(glow.g, glow.b))) >> 23) - 111, 0);
    glow *= intBitsToFloat((142 - exponent) << 23);
    return toBits(glow.r, 9, 0) | toBits(glow.g, 9, 9) | toBits(glow.b, 9, 18) | (uint(exponent) << 27);
}

vec3 unpackGlow(uint word) {
    return vec3(fromBits(word, 9, 0), fromBits(word, 9, 9), fromBits(word, 9, 18)) *
           intBitsToFloat((bitsAt(word, 5, 27) + 112) << 23);
}

uvec4 packSurface(Surface s) {
    uvec4 words;
#ifdef DISPLAY_VALUES
    words.x = packColor(s.baseColor) | (uint(s.scope) << 24);
    words.w = uint(s.material) | (uint(s.scope >> 8) << 24);
#else
    words.x = packColor(sqrt(s.baseColor)) | toBits(s.roughness, 8, 24);
    words.w = packGlow(s.emissive);
#endif
    words.y = packDirection(s.normal, 12) | toBits(s.metallic, 7, 24) | (s.unlit ? kUnlitBit : 0u);
    float bulge = s.bulge > 0.0 ? max(sqrt(s.bulge / (kLargestBulge * s.pixel)), 1.0 / 63.0) : 0.0;
    words.z = packDirection(s.faceNormal, 9) | toBits(bulge, 6, 18) | toBits(s.occlusion, 6, 24) |
              (s.receivesShadows ? kReceivesBit : 0u) | (s.ground ? kGroundBit : 0u);
    return words;
}

Surface unpackSurface(uvec4 words, vec2 fragment, float storedDepth) {
    Surface s;
    s.depth = decodeDepth(storedDepth);
    s.pixel = pixelSize(s.depth);
    s.uncertainty = depthUncertainty(s.depth);
    s.position = relativePosition(fragment, s.depth);
    s.toEye = -viewDirection(fragment);
    s.normal = unpackDirection(words.y, 12);
    s.faceNormal = unpackDirection(words.z, 9);
    float bulge = fromBits(words.z, 6, 18);
    s.bulge = bulge * bulge * kLargestBulge * s.pixel;
    s.baseColor = unpackColor(words.x);
#ifndef DISPLAY_VALUES
    s.baseColor *= s.baseColor;
#endif
    s.alpha = 1.0;
    s.metallic = fromBits(words.y, 7, 24);
    s.roughness = fromBits(words.x, 8, 24);
    s.occlusion = fromBits(words.z, 6, 24);
    s.emissive = unpackGlow(words.w);
    s.material = bitsAt(words.w, 24, 0);
    s.scope = bitsAt(words.x, 8, 24) | (bitsAt(words.w, 8, 24) << 8);
    s.unlit = (words.y & kUnlitBit) != 0u;
    s.receivesShadows = (words.z & kReceivesBit) != 0u;
    s.ground = (words.z & kGroundBit) != 0u;
    return s;
}
