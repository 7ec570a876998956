// A material's factors times its textures, at the fragment being drawn. For each texture that a material
// has, X_TEXTURE is its index here and X_UV its UV set, or -1 if the mesh lacks that set.
#include "lib/material_table.glsl"

flat in vec4 instanceFacts;
#ifdef VERTEX_COLORS
in vec4 vertexColor;
#endif
#ifdef UV_SETS
in vec2 vertexUv[UV_SETS];
#endif

#ifdef MATERIAL_TEXTURES
uniform sampler2D materialTextures[MATERIAL_TEXTURES];
#ifdef UV_TRANSFORMS
uniform mat3x2 uvTransforms[MATERIAL_TEXTURES];
#endif

vec2 textureUv(int index, int set) {
    vec2 uv = vec2(0.0);
#ifdef UV_SETS
    if (set >= 0) uv = vertexUv[max(set, 0)];
#endif
#ifdef UV_TRANSFORMS
    uv = uvTransforms[index] * vec3(uv, 1.0);
#endif
    return uv;
}

// A macro, because GLSL 3.30 indexes samplers only with constants.
#define SAMPLE(index, set) texture(materialTextures[index], textureUv(index, set))
#endif

vec4 materialTexel(int texel) {
    return materialTexel(int(instanceFacts.x), texel);
}

vec4 materialBaseColor() {
    vec4 color = materialTexel(kMaterialBaseColor);
#ifdef VERTEX_COLORS
    color *= vertexColor;
#endif
#ifdef BASE_COLOR_TEXTURE
    color *= SAMPLE(BASE_COLOR_TEXTURE, BASE_COLOR_UV);
#endif
    return clamp(color, 0.0, 1.0);
}

vec2 materialMetallicRoughness() {
    vec2 values = materialTexel(kMaterialSurface).xy;
#if defined(METALLIC_ROUGHNESS_TEXTURE) && defined(SPECULAR_GLOSSINESS)
    values.y = 1.0 - (1.0 - values.y) * SAMPLE(METALLIC_ROUGHNESS_TEXTURE, METALLIC_ROUGHNESS_UV).a;
#elif defined(METALLIC_ROUGHNESS_TEXTURE)
    values *= SAMPLE(METALLIC_ROUGHNESS_TEXTURE, METALLIC_ROUGHNESS_UV).bg;
#endif
    return clamp(values, 0.0, 1.0);
}

vec3 materialEmissive() {
    vec3 color = vec3(0.0);
#ifdef EMISSIVE
    color = materialTexel(kMaterialEmissive).rgb;
#ifdef EMISSIVE_TEXTURE
    color *= SAMPLE(EMISSIVE_TEXTURE, EMISSIVE_UV).rgb;
#endif
#endif
    return color;
}

float materialOcclusion() {
#ifdef OCCLUSION_TEXTURE
    return mix(1.0, SAMPLE(OCCLUSION_TEXTURE, OCCLUSION_UV).r, materialTexel(kMaterialEmissive).a);
#else
    return 1.0;
#endif
}

float materialTransmission() {
    float transmission = materialTexel(kMaterialTransmission).x;
#ifdef TRANSMISSION_TEXTURE
    transmission *= SAMPLE(TRANSMISSION_TEXTURE, TRANSMISSION_UV).r;
#endif
    return transmission;
}
