// What shows through a transmissive surface (KHR_materials_transmission and KHR_materials_volume).
#include "lib/material_surface.glsl"

uniform sampler2D source; // The picture so far, with mipmaps.
#ifdef VOLUME
flat in float instanceScale;
#endif

// Metres that a ray travels inside.
float wallThickness() {
    float thickness = 0.0;
#ifdef VOLUME
    thickness = materialTexel(kMaterialTransmission).y * instanceScale;
#ifdef THICKNESS_TEXTURE
    thickness *= SAMPLE(THICKNESS_TEXTURE, THICKNESS_UV).g;
#endif
#endif
    return thickness;
}

// The share of light that crosses the volume, by Beer's law.
vec3 volumeTransmittance() {
    return exp(-materialTexel(kMaterialAbsorption).rgb * wallThickness());
}

// Roughness blurs only as far as the index of refraction bends.
float refractionRoughness(float roughness, float ior) {
    return roughness * sqrt(saturate(2.0 * ior - 2.0));
}

// Premultiplied radiance from where the refracted ray leaves the volume.
vec4 seenThrough(Surface s, float ior) {
    const float kWidestBlur = 0.3; // Of the picture's height.
    vec2 size = vec2(textureSize(source, 0));
    vec2 uv = gl_FragCoord.xy / size;
#ifdef VOLUME
    vec4 leaving = frame.clipFromRelative * vec4(s.position + refract(-s.toEye, s.normal, 1.0 / ior) * wallThickness(), 1.0);
    uv = 0.5 + 0.5 * leaving.xy / max(leaving.w, 1e-20);
#endif
    float roughness = refractionRoughness(s.roughness, ior);
    float blur = kWidestBlur * size.y * roughness * roughness; // Pixels.

    // Four taps on a turned square hide the blocks of a coarse level.
    float level = log2(max(0.5 * blur, 1.0));
    vec2 a = vec2(0.36, 0.15) * blur / size;
    vec2 b = vec2(-0.15, 0.36) * blur / size;
    return 0.25 * (textureLod(source, uv + a, level) + textureLod(source, uv - a, level) +
                   textureLod(source, uv + b, level) + textureLod(source, uv - b, level));
}
