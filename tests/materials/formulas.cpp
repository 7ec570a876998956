#include "formulas.hpp"

#include "support/maths.hpp"

namespace gnomon::test {
namespace {

double maxOf(const glm::dvec3& v) {
    return std::max({v.x, v.y, v.z});
}

glm::dvec3 schlick(const glm::dvec3& f0, double cosine) {
    return f0 + (1.0 - f0) * std::pow(1.0 - std::abs(cosine), 5.0);
}

double specularBrdf(double roughness, const glm::dvec3& n, const glm::dvec3& l, const glm::dvec3& v) {
    const double a2 = std::pow(roughness, 4.0);
    const double nl = glm::dot(n, l);
    const double nv = glm::dot(n, v);
    const double d = a2 / (kPi * std::pow(std::pow(glm::dot(n, glm::normalize(l + v)), 2.0) * (a2 - 1.0) + 1.0, 2.0));
    const auto root = [&](double cosine) { return std::sqrt(a2 + (1.0 - a2) * cosine * cosine); };
    return d / (2.0 * (nv * root(nl) + nl * root(nv)));
}

double sheenLambda(double cosine, double alpha) {
    const auto l = [t = std::pow(1.0 - alpha, 2.0)](double x) {
        return std::lerp(21.5473, 25.3245, t) /
                   (1.0 + std::lerp(3.82987, 3.32435, t) * std::pow(x, std::lerp(0.19823, 0.16801, t))) +
               std::lerp(-1.97760, -1.27393, t) * x + std::lerp(-4.32054, -4.85967, t);
    };
    return cosine < 0.5 ? std::exp(l(cosine)) : std::exp(2.0 * l(0.5) - l(1.0 - cosine));
}

// About the Y axis.
double sheenBrdf(double roughness, const glm::dvec3& l, const glm::dvec3& v) {
    const double alpha = roughness * roughness;
    const double nh = glm::normalize(l + v).y;
    const double d = (2.0 + 1.0 / alpha) * std::pow(std::max(1.0 - nh * nh, 0.0), 0.5 / alpha) / (2.0 * kPi);
    return d / ((1.0 + sheenLambda(v.y, alpha) + sheenLambda(l.y, alpha)) * 4.0 * v.y * l.y);
}

// The specification's look-up table, by integration.
double sheenEnergy(double roughness, const glm::dvec3& v) {
    constexpr int kSteps = 32;
    double sum = 0.0;
    for (int ring = 0; ring < kSteps; ++ring) {
        const double y = (ring + 0.5) / kSteps;
        const double radius = std::sqrt(1.0 - y * y);
        for (int i = 0; i < kSteps; ++i) {
            const double around = 2.0 * kPi * i / kSteps;
            sum += y * sheenBrdf(roughness, {radius * std::cos(around), y, radius * std::sin(around)}, v);
        }
    }
    return sum * 2.0 * kPi / (kSteps * kSteps);
}

glm::dvec3 baseBrdf(const Material& m, const Directions& d) {
    const glm::dvec3 color(m.baseColor);
    const glm::dvec3 tint(m.specularColor);
    const bool behind = glm::dot(d.normal, d.toLight) < 0.0;
    const glm::dvec3 toLight = behind ? glm::reflect(d.toLight, d.normal) : d.toLight;
    const double vh = glm::dot(d.toEye, glm::normalize(toLight + d.toEye));
    const double lobe = specularBrdf(m.roughness, d.normal, toLight, d.toEye);
    const glm::dvec3 f0 = m.shading == Shading::specularGlossiness
                              ? tint
                              : glm::min(std::pow((m.ior - 1.0) / (m.ior + 1.0), 2.0) * tint, 1.0);
    const glm::dvec3 fresnel = double(m.specular) * schlick(f0, vh);
    const glm::dvec3 entering = color * (1.0 - maxOf(fresnel));
    if (behind) return entering * (m.transmission * (1.0 - m.metallic) * lobe);
    const glm::dvec3 dielectric = entering * (1.0 - m.transmission) / kPi + fresnel * lobe;
    return glm::mix(dielectric, schlick(color, vh) * lobe, double(m.metallic));
}

} // namespace

glm::dvec3 specifiedRadiance(const Material& material, const Directions& directions) {
    const auto& [l, v, normal, coatNormal] = directions;
    glm::dvec3 brdf = baseBrdf(material, directions);
    if (const glm::dvec3 sheen(material.sheenColor); maxOf(sheen) > 0.0) {
        const double roughness = material.sheenRoughness;
        brdf = sheen * sheenBrdf(roughness, l, v) +
               brdf * (1.0 - maxOf(sheen) * std::max(sheenEnergy(roughness, v), sheenEnergy(roughness, l)));
    }
    const glm::dvec3 base = brdf * std::abs(glm::dot(normal, l));
    if (material.clearcoat == 0.0f) return base;
    const glm::dvec3 coat(specularBrdf(material.clearcoatRoughness, coatNormal, l, v) * glm::dot(coatNormal, l));
    return glm::mix(base, coat, double(material.clearcoat) * schlick(glm::dvec3(0.04), glm::dot(coatNormal, v)));
}

} // namespace gnomon::test
