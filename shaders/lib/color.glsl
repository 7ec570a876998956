// Colour encodings and tone curves.

vec3 srgbFromLinear(vec3 c) {
    // A fit to the power curve, good to a fiftieth of an 8-bit step from 0 to 1, and far cheaper on llvmpipe.
    vec3 root2 = sqrt(max(c, 0.0));
    vec3 root4 = sqrt(root2);
    vec3 curve = root4 * (0.19691086 - 0.3360718 * root2) + (1.12190793 * root2 + 0.08210284 * c - 0.06477329);
    return mix(12.92 * c, curve, greaterThan(c, vec3(0.0031308)));
}

vec3 linearFromSrgb(vec3 c) {
    return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), greaterThan(c, vec3(0.04045)));
}

// Khronos PBR Neutral: removes the 4% of specular haze, and rolls off toward white above 0.76.
vec3 neutralToneMap(vec3 c) {
    const float kKnee = 0.76;
    const float kDesaturation = 0.15;
    float least = min(min(c.r, min(c.g, c.b)), 0.08);
    c -= least - least * least / 0.16;
    float peak = max(max(c.r, max(c.g, c.b)), kKnee);
    float rolled = 1.0 - (1.0 - kKnee) * (1.0 - kKnee) / (peak + 1.0 - 2.0 * kKnee);
    return mix(vec3(rolled), c * (rolled / peak), 1.0 / (kDesaturation * (peak - rolled) + 1.0));
}

// Adds the haze that `neutralToneMap` removes.
vec3 withNeutralHaze(vec3 c) {
    float least = min(min(c.r, min(c.g, c.b)), 0.04);
    return c + (0.4 * sqrt(least) - least);
}

// Stephen Hill's fit of the ACES reference and sRGB output transforms, brightened so that grey stays near grey.
vec3 acesToneMap(vec3 c) {
    const mat3 kIn = mat3(0.59719, 0.07600, 0.02840, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777);
    const mat3 kOut = mat3(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602);
    c = kIn * c / 0.6;
    return kOut * ((c * (c + 0.0245786) - 0.000090537) / (c * (0.983729 * c + 0.4329510) + 0.238081));
}

vec3 displayable(vec3 color) {
#ifdef LINEAR_OUTPUT
    return color;
#else
    return clamp(color, 0.0, 1.0);
#endif
}

// The curve that the pass was compiled for.
vec3 toneCurve(vec3 color) {
#if defined(NEUTRAL_TONE_MAP)
    color = neutralToneMap(color);
#elif defined(ACES_TONE_MAP)
    color = acesToneMap(color);
#endif
    return displayable(color);
}
