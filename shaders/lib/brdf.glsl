// The terms of the glTF 2.0 specification's BRDF (its appendix B), each times pi: lights arrive divided by it.
#include "lib/frame.glsl"

// Below this a punctual light's highlight would fall between pixels.
const float kLeastRoughness = 0.045;

// Cosines between the normal, the light, the eye, and the direction halfway between those two.
struct Angles {
    float nl;
    float nv;
    float nh;
    float vh;
};

Angles angles(float nl, float nv, float lv) {
    float perHalf = inversesqrt(max(2.0 + 2.0 * lv, 1e-8)); // 1 / |L + V|
    return Angles(saturate(nl), abs(nv), saturate((nl + nv) * perHalf), saturate((1.0 + lv) * perHalf));
}

// GGX's distribution times its height-correlated visibility. `alpha2` is roughness to the fourth power.
float specularLobe(float alpha2, Angles a) {
    float d = a.nh * a.nh * (alpha2 - 1.0) + 1.0;
    float v = a.nl * sqrt(a.nv * a.nv * (1.0 - alpha2) + alpha2) + a.nv * sqrt(a.nl * a.nl * (1.0 - alpha2) + alpha2);
    return 0.5 * alpha2 / max(d * d * v, 1e-20);
}

// Schlick's share of the way from the reflectance head-on to that at grazing.
float fresnelRise(float cosine) {
    float x = 1.0 - cosine;
    return (x * x) * (x * x) * x;
}

float roughnessToAlpha2(float roughness) {
    float alpha = max(roughness, kLeastRoughness);
    alpha *= alpha;
    return alpha * alpha;
}

// The share of light from all around that the specular lobe reflects. Both terms are least-squares fits to its
// integrals. What one bounce loses between the microfacets is given back (Turquin, "Practical multiple
// scattering compensation for microfacet models"), so a reflectance of 1 returns exactly 1.
vec3 specularAlbedo(vec3 reflectance, float roughness, float nv) {
    float alpha = roughness * roughness;
    float x = 1.0 - nv;
    float lostForEachKept = max(alpha * (0.753 * x + alpha * (2.957 * nv - 0.701)), 0.0);
    float rise = x * x * (x * x * x + 0.326 * alpha) / (1.0 + alpha * (16.04 * x * x * x + 32.19 * alpha - 4.81));
    vec3 oneBounce = reflectance * (1.0 / (1.0 + lostForEachKept) - rise) + rise;
    return oneBounce * (1.0 + reflectance * lostForEachKept);
}

// How much fibres hide each other, as KHR_materials_sheen fits it.
float sheenMasking(float alpha, float cosine) {
    float smoothness = (1.0 - alpha) * (1.0 - alpha);
    vec4 k = mix(vec4(21.5473, 3.82987, 0.19823, -1.97760), vec4(25.3245, 3.32435, 0.16801, -1.27393), smoothness);
    vec2 x = vec2(max(min(cosine, 1.0 - cosine), 1e-6), 0.5);
    vec2 fit = k.x / (1.0 + k.y * pow(x, k.zz)) + k.w * x + mix(-4.32054, -4.85967, smoothness);
    return exp(cosine < 0.5 ? fit.x : 2.0 * fit.y - fit.x);
}

// The "Charlie" distribution times its visibility.
float sheenLobe(float roughness, Angles a) {
    float alpha = roughness * roughness;
    float distribution = (1.0 + 0.5 / alpha) * pow(max(1.0 - a.nh * a.nh, 1e-6), 0.5 / alpha);
    float nv = max(a.nv, 0.1); // Else single pixels on an outline would sparkle.
    return distribution / max((1.0 + sheenMasking(alpha, nv) + sheenMasking(alpha, a.nl)) * 4.0 * nv * a.nl, 1e-4);
}

// The share of light that `sheenLobe` reflects: a least-squares fit to its integral.
float sheenAlbedo(float roughness, float cosine) {
    float x = cosine / roughness;
    float level = 0.765 * roughness + 0.121 / roughness - 0.527;
    return min(exp2(level - 2.58 * sqrt(cosine) + 1.283 * cosine - x * (0.792 + 0.55 * cosine + 0.237 * x)), 1.0);
}
