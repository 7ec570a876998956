#include "support/temp_folder.hpp"
#include "swatch.hpp"

#include <functional>

namespace gnomon::test {
namespace {

// Calls `visit` with directions that each stand for an equal part of the sphere.
template <class Visit> void forEachDirection(int count, const Visit& visit) {
    for (int i = 0; i < count; ++i) visit(tilted(glm::degrees(std::acos(1.0 - (2.0 * i + 1.0) / count)), 137.508 * i));
}

class Environment : public Swatch {
public:
    // Writes a Radiance file. Channels must be multiples of 1/128 of the largest one's power of two.
    void surroundWith(const std::function<glm::dvec3(const glm::dvec3&)>& radianceFrom) {
        constexpr int kRows = 64;
        std::string file = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 64 +X 128\n";
        for (int y = 0; y < kRows; ++y) {
            for (int x = 0; x < 2 * kRows; ++x) {
                const glm::dvec3 value =
                    radianceFrom(tilted(180.0 * (y + 0.5) / kRows, 270.0 - 180.0 * (x + 0.5) / kRows));
                int exponent = 0;
                std::frexp(std::max({value.r, value.g, value.b}), &exponent);
                const glm::ivec3 bytes(glm::min(value * std::exp2(8 - exponent) + 0.5, 255.0));
                file += {char(bytes.r), char(bytes.g), char(bytes.b), char(exponent + 128)};
            }
        }
        settings.environment = folder.write("around.hdr", file).string();
    }

    // Turns the square, and the camera with it.
    void face(const glm::dvec3& normal) {
        scene.setTransform(square, {.rotation = glm::dquat(kOverhead, normal)});
        seeFrom(normal);
    }

    TempFolder folder;
};

constexpr glm::vec4 kWhite{1.0f};

glm::dvec3 gradientOf(const glm::dvec3& direction) {
    return 1.0 + 0.5 * direction;
}

TEST_F(Environment, AWhiteSphereVanishesInAWhiteFurnace) {
    surroundWith([](const glm::dvec3&) { return glm::dvec3(1.0); });
    settings.background.kind = Background::Kind::environment;
    scene.setShapes(square, {{sphereMesh(0.95f), paintId}});
    const auto expectUniform = [&](const Material& material) {
        paint(material);
        float worst = 0.0f;
        for (const glm::vec4& pixel : linearStill().pixels) worst = std::max(worst, glm::distance(pixel, kWhite));
        EXPECT_LT(worst, 0.005f) << "metallic " << material.metallic << ", roughness " << material.roughness;
    };
    for (const float roughness : {0.0f, 0.3f, 0.7f, 1.0f}) {
        for (const float metallic : {0.0f, 0.5f, 1.0f})
            expectUniform({.baseColor = kWhite, .metallic = metallic, .roughness = roughness});
        expectUniform({.baseColor = kWhite,
                       .roughness = roughness,
                       .ior = 2.0f,
                       .specular = 0.7f,
                       .clearcoat = 0.8f,
                       .clearcoatRoughness = roughness,
                       .sheenColor = glm::vec3(0.6f),
                       .sheenRoughness = roughness,
                       .transmission = 0.5f});
    }
}

TEST_F(Environment, ABlackDielectricReflectsTheIntegralOfItsBrdf) {
    surroundWith([](const glm::dvec3&) { return glm::dvec3(1.0); });
    for (const float roughness : {0.4f, 0.7f, 1.0f}) {
        for (const double angle : {0.0, 50.0, 75.0}) {
            const Material black{.baseColor = {0.0f, 0.0f, 0.0f, 1.0f}, .roughness = roughness};
            constexpr int kCount = 8000;
            double sum = 0.0;
            forEachDirection(kCount, [&](const glm::dvec3& toLight) {
                if (toLight.y > 0.0) sum += specifiedRadiance(black, {toLight, tilted(angle)}).r * 4.0 * kPi / kCount;
            });
            paint(black);
            seeFrom(tilted(angle));
            EXPECT_NEAR(radiance().r, sum, 0.01) << "roughness " << roughness << " at " << angle;
        }
    }
}

TEST_F(Environment, MirrorsDiffuseSurfacesAndTheBackgroundAgreeOnDirections) {
    surroundWith(gradientOf);
    settings.background.kind = Background::Kind::environment;
    for (const UpAxis up : {UpAxis::y, UpAxis::z}) {
        settings.up = up;
        forEachDirection(12, [&](const glm::dvec3& normal) {
            const glm::dvec3 inPicture = up == UpAxis::y ? normal : glm::dvec3(normal.x, normal.z, -normal.y);
            face(normal);
            paint({.baseColor = kWhite, .metallic = 1.0f, .roughness = 0.0f});
            EXPECT_TRUE(closeTo(radiance(), gradientOf(inPicture)));
            paint({.baseColor = kWhite, .roughness = 1.0f}); // The cosine keeps two thirds of a gradient.
            EXPECT_TRUE(closeTo(radiance(), gradientOf(inPicture * (2.0 / 3.0))));
            seeFrom(-normal); // The square's back is not drawn.
            EXPECT_TRUE(closeTo(radiance(), gradientOf(inPicture)));
        });
    }
}

TEST_F(Environment, ASmallSunSpreadsAsTheGgxLobeDoes) {
    const glm::dvec3 toSun = tilted(180.0 * 20.5 / 64.0, 270.0 - 180.0 * 40.5 / 64.0); // A pixel's centre.
    surroundWith([&](const glm::dvec3& d) { return glm::dvec3(glm::distance(d, toSun) < 0.01 ? 4096.0 : 0.0); });
    const double lux = 4096.0 * std::pow(kPi / 64.0, 2.0) * std::sqrt(1.0 - toSun.y * toSun.y);
    for (const double roughness : {1.0 / 3.0, 0.5, 1.0}) {
        const auto weight = [&](double cosine) {
            return std::max(cosine, 0.0) / std::pow(0.5 * (1.0 + cosine) * (std::pow(roughness, 4.0) - 1.0) + 1.0, 2.0);
        };
        double total = 0.0;
        for (int i = 0; i < 4000; ++i) total += weight((i + 0.5) / 4000.0) * 2.0 * kPi / 4000.0;
        paint({.baseColor = kWhite, .metallic = 1.0f, .roughness = float(roughness)});
        for (const double away : {0.0, 0.3, 1.0}) {
            const glm::dvec3 normal = glm::normalize(toSun + away * glm::cross(toSun, kOverhead));
            face(normal);
            EXPECT_TRUE(closeTo(radiance(), glm::dvec3(lux * weight(glm::dot(normal, toSun)) / total), 0.1))
                << "roughness " << roughness << ", " << away << " away";
        }
    }
}

TEST_F(Environment, TheStudioIsGreyBrighterAboveAndKeepsItsMeanAtAnyRoughness) {
    settings.environment = "auto";
    const auto meanAt = [&](float roughness) {
        constexpr int kCount = 200;
        paint({.baseColor = kWhite, .metallic = 1.0f, .roughness = roughness});
        glm::dvec3 sum(0.0);
        forEachDirection(kCount, [&](const glm::dvec3& normal) {
            face(normal);
            sum += radiance() / double(kCount);
        });
        return sum;
    };
    const glm::dvec3 mean(meanAt(1.0f).g);
    ASSERT_GT(mean.g, 0.03);
    EXPECT_TRUE(closeTo(meanAt(0.3f), mean, 0.04));
    paint({.baseColor = kWhite});
    face(kOverhead);
    EXPECT_GT(radiance().g, 1.2 * mean.g);
}

TEST_F(Environment, OcclusionDimsItButNotTheLights) {
    surroundWith([](const glm::dvec3&) { return glm::dvec3(1.0); });
    Material material{.baseColor = kWhite, .occlusionStrength = 0.5f};
    material.textures[TextureSlot::occlusion] = rowOf({{51, 255, 255, 255}});
    paint(material);
    shine(kOverhead);
    EXPECT_TRUE(closeTo(radiance(), 0.6 + kPi * specifiedRadiance(material, {kOverhead, kOverhead})));
}

TEST_F(Environment, ABadFileIsRefusedAndChangesNothing) {
    Renderer& drawing = renderer();
    for (const auto& path : {folder / "missing.hdr", folder.write("text.hdr", "not a picture")}) {
        Settings bad = settings;
        bad.environment = path.string();
        EXPECT_THROW(drawing.setSettings(bad), FileError);
        EXPECT_THROW(Renderer(loader(), bad), FileError);
        EXPECT_EQ(drawing.settings(), settings);
    }
}

} // namespace
} // namespace gnomon::test
