// glTF's lighting model: a mix of metal and dielectric, under sheen, under a clear coat.
#include "lib/brdf.glsl"
#include "lib/color.glsl"
#include "lib/environment.glsl"
#include "lib/layers.glsl"
#include "lib/light_sample.glsl"
#ifdef TRANSMISSION
#include "lib/refraction.glsl"
#endif

struct Shading {
    Layers layers;
    vec3 diffuse;     // The dielectric's colour, less what it transmits.
    vec3 transmitted; // The rest of it, less what the volume absorbs.
    vec3 reflectance; // Of metal and dielectric together, head-on.
    float alpha2;
    float nv;
    float sheenAlbedo;
    vec3 radiance; // As it arrives under the coat.
    vec3 coatRadiance;
    vec2 arriving; // For the ground: the light that arrives, and that would without shadows.
};

// The share of light that passes the dielectric's reflection.
float enteringShare(Layers layers, float rise) {
    return 1.0 - layers.specular * mix(largest(layers.reflectance), 1.0, rise);
}

void addLight(inout Shading shading, Surface s, LightSample light) {
    Layers layers = shading.layers;
    float lv = dot(light.toLight, s.toEye);
    float facing = dot(s.normal, light.toLight);
    Angles a = angles(facing, shading.nv, lv);
    float rise = fresnelRise(a.vh);
    vec3 fresnel = mix(shading.reflectance, vec3(mix(layers.specular, 1.0, s.metallic)), rise);
    vec3 response = (shading.diffuse * enteringShare(layers, rise) + fresnel * specularLobe(shading.alpha2, a)) * a.nl;
#ifdef TRANSMISSION
    // A light behind a thin wall acts as its mirror image in front.
    Angles mirrored = angles(-facing, shading.nv, lv - 2.0 * facing * shading.nv);
    float lobe = specularLobe(roughnessToAlpha2(refractionRoughness(s.roughness, layers.ior)), mirrored);
    response += shading.transmitted * (enteringShare(layers, fresnelRise(mirrored.vh)) * lobe * mirrored.nl);
#endif
#ifdef SHEEN
    float caught = largest(layers.sheen) * max(shading.sheenAlbedo, sheenAlbedo(layers.sheenRoughness, a.nl));
    response = response * (1.0 - caught) + layers.sheen * (sheenLobe(layers.sheenRoughness, a) * a.nl);
#endif
#ifdef CLEARCOAT
    Angles coat = angles(dot(layers.clearcoatNormal, light.toLight), dot(layers.clearcoatNormal, s.toEye), lv);
    shading.coatRadiance +=
        light.color * (specularLobe(roughnessToAlpha2(layers.clearcoatRoughness), coat) * coat.nl * light.visibility);
#endif
    shading.radiance += response * light.color * light.visibility;
    shading.arriving += vec2(light.visibility, 1.0) * (a.nl * dot(light.color, vec3(1.0 / 3.0)));
}

#include "lib/ground.glsl"
#include "lib/lights.glsl"

Shading beginShading(Surface s) {
    Layers layers = layersOf(s);
    vec3 dielectric = s.baseColor * (1.0 - s.metallic);
    float nv = dot(s.normal, s.toEye);
    Shading shading = Shading(layers, dielectric, vec3(0.0), mix(layers.reflectance * layers.specular, s.baseColor, s.metallic),
                              roughnessToAlpha2(s.roughness), nv, 0.0, s.emissive, vec3(0.0), vec2(0.0));
#ifdef TRANSMISSION
    shading.diffuse *= 1.0 - layers.transmission;
    shading.transmitted = dielectric * layers.transmission * volumeTransmittance();
#endif
#ifdef SHEEN
    shading.sheenAlbedo = sheenAlbedo(layers.sheenRoughness, abs(nv));
#endif
    return shading;
}

// The share of light from all around that the dielectric reflects.
vec3 dielectricAlbedo(Shading shading, Surface s) {
    return shading.layers.specular * specularAlbedo(shading.layers.reflectance, s.roughness, abs(shading.nv));
}

// Each layer takes its share and hands the rest down, so a white surface gives back all that it gets.
void addEnvironment(inout Shading shading, Surface s) {
    Layers layers = shading.layers;
    vec3 dielectric = dielectricAlbedo(shading, s);
    vec3 reflected = mix(dielectric, specularAlbedo(s.baseColor, s.roughness, abs(shading.nv)), s.metallic);
    vec3 around = environmentDiffuse(s.normal);
    vec3 radiance = shading.diffuse * (1.0 - largest(dielectric)) * around +
                    reflected * environmentReflection(s.normal, s.toEye, s.roughness);
#ifdef SHEEN
    radiance += (layers.sheen * around - largest(layers.sheen) * radiance) * shading.sheenAlbedo;
#endif
#ifdef CLEARCOAT
    shading.coatRadiance += environmentReflection(layers.clearcoatNormal, s.toEye, layers.clearcoatRoughness) * s.occlusion;
#endif
    shading.radiance += radiance * s.occlusion;
}

// Exposed radiance and coverage, premultiplied. An opaque unlit surface has `kUnlitCoverage`.
vec4 shadeSurface(Surface s, ivec2 pixel) {
    Shading shading = beginShading(s);
    Layers layers = shading.layers;
    addLights(shading, s, pixel);
#ifdef ENVIRONMENT
    addEnvironment(shading, s);
#endif
    float coverage = 1.0;
#ifdef TRANSMISSION
    vec3 through = shading.transmitted * (1.0 - largest(dielectricAlbedo(shading, s))) *
                   (1.0 - largest(layers.sheen) * shading.sheenAlbedo);
    vec4 behind = seenThrough(s, layers.ior);
    shading.radiance += through * behind.rgb;
    // Against a transparent background, glass covers as much as it absorbs or reflects.
    coverage = max(1.0 - dot(through, vec3(1.0 / 3.0)) * (1.0 - behind.a), saturate(largest(shading.radiance)));
#endif
#ifdef CLEARCOAT
    float coated = layers.clearcoat * mix(0.04, 1.0, fresnelRise(saturate(abs(dot(layers.clearcoatNormal, s.toEye)))));
    shading.radiance = mix(shading.radiance, shading.coatRadiance, coated);
#endif
    vec3 unlit = s.baseColor + s.emissive;
#ifndef ALPHA_BLEND
    coverage = s.unlit ? kUnlitCoverage : coverage;
#elif defined(BEFORE_NEUTRAL_TONE_MAP)
    unlit = withNeutralHaze(unlit); // Blending needs the true alpha, so the tone curve cannot be skipped.
#endif
    vec3 radiance = s.unlit ? unlit : shading.radiance;
    return withGround(s, shading.arriving, vec4(min(radiance, kBrightest), coverage) * s.alpha);
}
