// glTF's lighting model.
#include "lib/brdf.glsl"
#include "lib/environment.glsl"
#include "lib/light_sample.glsl"

const float kDielectricReflectance = 0.04;

struct Shading {
    vec3 diffuse;
    vec3 reflectance; // Head-on.
    float alpha2;
    float nv;
    vec3 radiance;
    vec2 arriving; // For the ground: the light that arrives, and that would without shadows.
};

void addLight(inout Shading shading, Surface s, LightSample light) {
    float nl = dot(s.normal, light.toLight);
    float lv = dot(light.toLight, s.toEye);
    float perHalf = inversesqrt(max(2.0 + 2.0 * lv, 1e-8)); // 1 / |L + V|
    float nh = saturate((nl + shading.nv) * perHalf);
    float rise = fresnelRise(saturate((1.0 + lv) * perHalf));
    nl = saturate(nl);
    vec3 brdf = shading.diffuse * (1.0 - rise) +
                mix(shading.reflectance, vec3(1.0), rise) * specularLobe(shading.alpha2, nl, abs(shading.nv), nh);
    shading.radiance += brdf * light.color * (nl * light.visibility);
    shading.arriving += vec2(light.visibility, 1.0) * (nl * dot(light.color, vec3(1.0 / 3.0)));
}

#include "lib/ground.glsl"
#include "lib/lights.glsl"

// Exposed radiance and coverage, premultiplied.
vec4 shadeSurface(Surface s, ivec2 pixel) {
    Shading shading = Shading(s.baseColor * ((1.0 - s.metallic) * (1.0 - kDielectricReflectance)),
                              mix(vec3(kDielectricReflectance), s.baseColor, s.metallic), roughnessToAlpha2(s.roughness),
                              dot(s.normal, s.toEye), s.emissive, vec2(0.0));
    addLights(shading, s, pixel);
#ifdef ENVIRONMENT
    float nv = min(abs(shading.nv), 1.0);
    vec3 dielectric = specularAlbedo(vec3(kDielectricReflectance), s.roughness, nv);
    shading.radiance += s.occlusion * (s.baseColor * (1.0 - s.metallic) * (1.0 - dielectric) * environmentDiffuse(s.normal) +
                                       mix(dielectric, specularAlbedo(s.baseColor, s.roughness, nv), s.metallic) *
                                           environmentReflection(s.normal, s.toEye, s.roughness));
#endif
    vec3 radiance = s.unlit ? s.baseColor + s.emissive : shading.radiance;
    return withGround(s, shading.arriving, vec4(min(radiance, kBrightest), 1.0) * s.alpha);
}
