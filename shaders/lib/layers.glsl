// What the KHR_materials_ extensions add to a surface. Only the forward pass has any; without their macros
// these are constants, which the compiler folds away.
#include "lib/surface.glsl"
#ifdef LAYERED
#include "lib/material_surface.glsl"
#endif

struct Layers {
    vec3 reflectance; // Of the dielectric, head-on.
    float specular;   // Weighs the dielectric's reflection.
    float ior;
    float clearcoat;
    float clearcoatRoughness;
    vec3 clearcoatNormal;
    vec3 sheen;
    float sheenRoughness;
    float transmission;
};

#ifdef SPECULAR
void readSpecular(inout Layers layers) {
    vec4 factors = materialTexel(kMaterialSpecular);
#ifdef SPECULAR_COLOR_TEXTURE
    factors.rgb *= SAMPLE(SPECULAR_COLOR_TEXTURE, SPECULAR_COLOR_UV).rgb;
#endif
#ifdef SPECULAR_TEXTURE
    factors.a *= SAMPLE(SPECULAR_TEXTURE, SPECULAR_UV).a;
#endif
    float ior = materialTexel(kMaterialClearcoat).w;
    float amplitude = (ior - 1.0) / (ior + 1.0);
    layers.reflectance = min(amplitude * amplitude * factors.rgb, 1.0);
    layers.specular = factors.a;
    layers.ior = ior == 0.0 ? 1e4 : ior; // glTF writes infinity as 0.
}
#endif

#ifdef SPECULAR_GLOSSINESS
void readSpecular(inout Layers layers) {
    layers.reflectance = min(materialTexel(kMaterialSpecular).rgb, 1.0);
#ifdef METALLIC_ROUGHNESS_TEXTURE
    layers.reflectance *= SAMPLE(METALLIC_ROUGHNESS_TEXTURE, METALLIC_ROUGHNESS_UV).rgb;
#endif
}
#endif

#ifdef CLEARCOAT
void readClearcoat(inout Layers layers, Surface s) {
    vec3 factors = materialTexel(kMaterialClearcoat).xyz;
#ifdef CLEARCOAT_TEXTURE
    factors.x *= SAMPLE(CLEARCOAT_TEXTURE, CLEARCOAT_UV).r;
#endif
#ifdef CLEARCOAT_ROUGHNESS_TEXTURE
    factors.y *= SAMPLE(CLEARCOAT_ROUGHNESS_TEXTURE, CLEARCOAT_ROUGHNESS_UV).g;
#endif
    layers.clearcoat = factors.x;
    layers.clearcoatRoughness = factors.y;
    layers.clearcoatNormal = vertexNormal(s.faceNormal); // The coat fills in the base's bumps.
#ifdef CLEARCOAT_NORMAL_TEXTURE
    layers.clearcoatNormal = mappedNormal(layers.clearcoatNormal, SAMPLE(CLEARCOAT_NORMAL_TEXTURE, CLEARCOAT_NORMAL_UV).xyz,
                                          factors.z, textureUv(CLEARCOAT_NORMAL_TEXTURE, CLEARCOAT_NORMAL_UV));
#endif
}
#endif

#ifdef SHEEN
void readSheen(inout Layers layers) {
    vec4 factors = materialTexel(kMaterialSheen);
#ifdef SHEEN_COLOR_TEXTURE
    factors.rgb *= SAMPLE(SHEEN_COLOR_TEXTURE, SHEEN_COLOR_UV).rgb;
#endif
#ifdef SHEEN_ROUGHNESS_TEXTURE
    factors.a *= SAMPLE(SHEEN_ROUGHNESS_TEXTURE, SHEEN_ROUGHNESS_UV).a;
#endif
    layers.sheen = factors.rgb;
    layers.sheenRoughness = max(factors.a, 0.07); // Smoother than this, its lobe is thinner than a pixel.
}
#endif

Layers layersOf(Surface s) {
    Layers layers = Layers(vec3(0.04), 1.0, 1.5, 0.0, 0.0, s.normal, vec3(0.0), 1.0, 0.0);
#if defined(SPECULAR) || defined(SPECULAR_GLOSSINESS)
    readSpecular(layers);
#endif
#ifdef CLEARCOAT
    readClearcoat(layers, s);
#endif
#ifdef SHEEN
    readSheen(layers);
#endif
#ifdef TRANSMISSION
    layers.transmission = materialTransmission();
#endif
    return layers;
}
