// The lighting equation of VRML97 (ISO/IEC 14772-1, 4.14.4), which works on display values.
#include "lib/color.glsl"
#include "lib/light_sample.glsl"
#include "lib/material_table.glsl"

struct Shading {
    vec3 specular;
    float ambient;
    float exponent;
    vec3 color;
    vec2 arriving; // For the ground: the light that arrives, and that would without shadows.
};

void addLight(inout Shading shading, Surface s, LightSample light) {
    float nl = saturate(dot(s.normal, light.toLight));
    float nh = max(dot(s.normal, unit(light.toLight + s.toEye)), 1e-6);
    vec3 direct = s.baseColor * nl + shading.specular * (nl > 0.0 ? pow(nh, shading.exponent) : 0.0);
    shading.color += light.color * (s.baseColor * (shading.ambient * light.ambient) + direct * light.visibility);
    shading.arriving += vec2(light.visibility, 1.0) * (nl * dot(light.color, vec3(1.0 / 3.0)));
}

#include "lib/ground.glsl"
#include "lib/lights.glsl"

// The share of a surface that shows through the fog.
float clearness(float distance) {
    float left = 1.0 - distance * frame.fog.a;
#ifdef EXPONENTIAL_FOG
    return left > 0.0 ? exp((left - 1.0) / left) : 0.0;
#else
    return saturate(left);
#endif
}

// Colour and coverage, premultiplied: a display value in a scene of VRML alone, else linear.
vec4 shadeSurface(Surface s, ivec2 pixel) {
    vec4 terms = materialTexel(s.material, kMaterialTransmission);
    vec3 emissive = materialTexel(s.material, kMaterialEmissive).rgb * frame.levels.x;
    Shading shading = Shading(materialTexel(s.material, kMaterialSpecular).rgb, terms.z, terms.w * 128.0, emissive, vec2(0.0));
    addLights(shading, s, pixel);
    vec3 color = clamp(s.unlit ? s.baseColor : shading.color, 0.0, 1.0);
    color = mix(frame.fog.rgb, color, clearness(length(s.position)));
#ifndef DISPLAY_VALUES
    color = linearFromSrgb(color);
#endif
    return withGround(s, shading.arriving, vec4(color, 1.0) * s.alpha);
}
