// The terms of the glTF 2.0 specification's BRDF (its appendix B), each times pi: lights arrive divided by it.

// Below this a punctual light's highlight would fall between pixels.
const float kLeastRoughness = 0.045;

// GGX's distribution times its height-correlated visibility. `alpha2` is roughness to the fourth power.
float specularLobe(float alpha2, float nl, float nv, float nh) {
    float d = nh * nh * (alpha2 - 1.0) + 1.0;
    float v = nl * sqrt(nv * nv * (1.0 - alpha2) + alpha2) + nv * sqrt(nl * nl * (1.0 - alpha2) + alpha2);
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
