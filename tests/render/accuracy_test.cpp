// Shadows against the ray tracer, and against geometry worked out by hand.
#include "rendering.hpp"
#include "support/random_edits.hpp"

namespace gnomon::test {
namespace {

class Accuracy : public Rendering {
public:
    void randomScene(LightType type, unsigned seed) {
        scene = {};
        addClutter(seed);
        Dice dice(seed + 100);
        addLight(type, {dice.between(-5.0, 5.0), dice.between(3.5, 6.0), dice.between(-4.0, 2.0)});
        lookFrom({dice.between(-6.0, 6.0), dice.between(3.0, 7.0), dice.between(6.0, 8.0)});
    }

    /// Scales and moves the scene and the camera alike.
    void relocate(double scale, const glm::dvec3& offset) {
        scene.setTransform(scene.root(), {.translation = offset, .scale = glm::dvec3(scale)});
        view.pose[3] = {glm::dvec3(view.pose[3]) * scale + offset, 1.0};
        editLight(scene.lights()[0], [&](Light& light) {
            if (light.type != LightType::sun) light.intensity *= float(scale * scale);
        });
    }

    /// Expects the first light's visibility to be `expected` wherever it faces a surface, on both paths.
    void expectEverywhere(float expected) {
        const Truth truth = trace(scene, view, size);
        for (const Path path : kPaths) {
            const Raster<float> seen = visibility(path);
            int judged = 0;
            float worst = 0.0f;
            for (std::size_t i = 0; i < seen.pixels.size(); ++i) {
                if (truth.visibility.pixels[i] == Truth::kNotJudged) continue;
                ++judged;
                worst = std::max(worst, std::abs(seen.pixels[i] - expected));
            }
            EXPECT_GT(judged, size.x * size.y / 10);
            EXPECT_LT(worst, 0.02f) << nameOf(path);
        }
    }
};

TEST_F(Accuracy, TheJudgeFailsShiftedMissingAndFalseShadows) {
    randomScene(LightType::sun, 2);
    const Truth truth = trace(scene, view, size);
    EXPECT_GT(judge({size.x, size.y, 1.0f}, truth).leak, 1.0);
    EXPECT_GT(judge({size.x, size.y, 0.8f}, truth).acne, 25.0);
    Raster<float> shifted = visibility();
    std::ranges::rotate(shifted.pixels, shifted.pixels.begin() + size.x + 1);
    EXPECT_GT(judge(shifted, truth).edgeError, 0.6) << "a pixel up and to the left";
}

TEST_F(Accuracy, RandomScenesMatchRayTracingOnEveryDriver) {
    for (const LightType type : kLightTypes) {
        for (unsigned seed = 1; seed <= 3; ++seed) {
            SCOPED_TRACE(testing::Message() << nameOf(type) << ", seed " << seed);
            randomScene(type, seed);
            expectTrueShadows();
        }
    }
}

TEST_F(Accuracy, ScaleAndPlaceChangeNothing) {
    unsigned seed = 10;
    for (const LightType type : kLightTypes) {
        for (const auto& [scale, offset] : {std::pair{0.01, 0.0}, {1000.0, 0.0}, {1.0, 1e4}, {1.0, 6e6}}) {
            SCOPED_TRACE(testing::Message() << nameOf(type) << ", scale " << scale << ", offset " << offset);
            randomScene(type, ++seed);
            relocate(scale, glm::dvec3(offset));
            expectTrueShadows();
        }
    }
}

TEST_F(Accuracy, OrthographicCamerasWork) {
    view.camera = {.orthographic = true, .halfHeight = 4.0};
    for (const LightType type : kLightTypes) {
        SCOPED_TRACE(nameOf(type));
        randomScene(type, 30);
        expectTrueShadows();
    }
}

TEST_F(Accuracy, ASquaresShadowHasThePlaceAndAreaThatGeometryGives) {
    lookDown(2.0);
    const double pixel = 4.0 / size.y;
    for (const LightType type : kLightTypes) {
        scene = {};
        addFloor();
        addSquare({0.3, 1.0, -0.2}, 1.0f);
        addLight(type, {-2.0, 4.0, 1.0});
        // A sun shifts the square along its way; a lamp 4 m up enlarges it by 4 / 3 about the point below it.
        const double side = type == LightType::sun ? 1.0 : 4.0 / 3.0;
        const glm::dvec2 middle =
            type == LightType::sun ? glm::dvec2(0.8, -0.45) : glm::dvec2(-2.0, 1.0) + side * glm::dvec2(2.3, -1.2);
        for (const Path path : kPaths) {
            SCOPED_TRACE(testing::Message() << nameOf(type) << ", " << nameOf(path));
            const Raster<float> seen = visibility(path);
            glm::dvec3 sums(0.0);
            for (int y = 20; y < 90; ++y)
                for (int x = 100; x < 180; ++x) sums += glm::dvec3(x + 0.5, y + 0.5, 1.0) * (1.0 - seen.at(x, y));
            EXPECT_TRUE(near((glm::dvec2(sums) / sums.z - 0.5 * glm::dvec2(size)) * pixel, middle, 0.75 * pixel));
            EXPECT_NEAR(std::sqrt(sums.z) * pixel, side, pixel);
        }
    }
}

TEST_F(Accuracy, SpotsOfAnyAngleCast) {
    for (const float degrees : {1.0f, 20.0f, 54.0f, 56.0f, 80.0f, 90.0f}) {
        SCOPED_TRACE(degrees);
        scene = {};
        addClutter(4);
        const float cone = glm::radians(degrees);
        const double height = std::max(4.0 / std::tan(cone), 3.0);
        editLight(addLight(LightType::spot, glm::dvec3(0.3, 1.0, -0.2) * height), [&](Light& light) {
            light.innerCone = 0.0f;
            light.outerCone = cone;
        });
        expectTrueShadows();
    }
}

TEST_F(Accuracy, LampsOfAnyRangeCast) {
    for (const float range : {0.0f, 7.0f, 1e6f, 1e30f}) {
        SCOPED_TRACE(range);
        randomScene(LightType::point, 5);
        editLight(scene.lights()[0], [&](Light& light) { light.range = range; });
        expectTrueShadows();
    }
}

TEST_F(Accuracy, ALampACentimetreFromAWallLightsOnlyItsOwnSide) {
    addClutter(6);
    addBox({0.0, 2.5, 0.0}, {0.02, 5.0, 6.0});
    addLight(LightType::point, {0.02, 3.0, 0.0});
    lookFrom({2.5, 6.0, 9.0});
    expectTrueShadows(20.0);
}

TEST_F(Accuracy, CubeFacesAndTilesMeetWithoutSeamsOnEveryDriver) {
    for (const bool soft : {false, true}) {
        SCOPED_TRACE(soft ? "PCSS" : "PCF");
        settings.softShadows = soft;
        scene = {};
        addFloor();
        const NodeId lamp = addLight(LightType::point, {0.2, 1.5, 0.1}, {}, {.cast = true, .lightSize = 0.05f});
        expectEverywhere(1.0f);

        // A wall of no thickness. Any gap between faces would let light out.
        addBox(positionOf(scene, lamp), glm::dvec3(0.5));
        expectEverywhere(0.0f);
    }
}

TEST_F(Accuracy, CascadesMeetWithoutSeams) {
    addFloor(200.0f);
    addLight(LightType::sun, {1.0, 1.0, 0.3});
    lookFrom({0.0, 2.0, 0.0}, {0.0, 0.0, -6.0});
    settings.shadowDistance = 400.0f;
    for (const bool soft : {false, true}) {
        SCOPED_TRACE(soft ? "PCSS" : "PCF");
        settings.softShadows = soft;
        expectEverywhere(1.0f);
        EXPECT_EQ(renderer().stats().cascades, 4);
        const NodeId roof = addSquare({0.0, 3.0, 0.0}, 400.0f);
        const Raster<float> seen = visibility();
        EXPECT_LT(std::ranges::max(std::span(seen.pixels).last(seen.pixels.size() * 4 / 5)), 0.02f) << "below the sky";
        scene.remove(roof);
    }
}

TEST_F(Accuracy, AMarkedLampInAClosedBoxLightsNothingButAnUnmarkedOneShinesThroughItsBulb) {
    addFloor();
    const glm::dvec3 place(0.0, 2.0, 0.0);
    const NodeId lamp = addLight(LightType::point, place, {}, {.cast = true});
    for (int axis = 0; axis < 3; ++axis) {
        glm::dvec3 sides(1.0);
        sides[axis] = 0.002;
        for (const double side : {-0.499, 0.499}) addBox(place + side * glm::dmat3(1.0)[axis], sides);
    }
    expectEverywhere(0.0f);

    for (const NodeId node : scene.children(scene.root()))
        if (node != lamp && scene.transform(node).translation.y > 0.0) scene.remove(node);
    scene.add(Shape{sphereMesh(0.05f, 12)}, {.translation = place});
    expectEverywhere(0.0f);
    editLight(lamp, [](Light& light) { light.shadow.cast.reset(); });
    expectEverywhere(1.0f);
}

TEST_F(Accuracy, ALoneSheetAtAGrazingAngleDoesNotShadowItself) {
    for (const LightType type : kLightTypes) {
        for (const double side : {1.0, -1.0}) {
            SCOPED_TRACE(testing::Message() << nameOf(type) << ", side " << side);
            scene = {};
            addSquare(glm::dvec3(0.0), 8.0f, scene.addMaterial({.doubleSided = true}));
            addLight(type, {9.0, 0.3 * side, 2.0});
            // Tilted, so that the sheet's normal is not one that the G-buffer holds exactly.
            const Transform tilt{.rotation = glm::angleAxis(0.4, glm::normalize(glm::dvec3(1.0, 2.0, 3.0)))};
            scene.setTransform(scene.root(), tilt);
            view.pose = tilt.matrix() * lookAt({2.0, 6.0 * side, 7.0}, glm::dvec3(0.0)).matrix();
            expectEverywhere(1.0f);
        }
    }
}

TEST_F(Accuracy, ASurfaceThatTheLightGrazesIsStillShadowed) {
    lookFrom({-3.0, 6.0, 4.0});
    addFloor(4.0f);
    addBox({2.2, 0.0, 0.0}, {0.2, 4.0, 8.0});
    for (const LightType type : kLightTypes) {
        SCOPED_TRACE(nameOf(type));
        const NodeId light = addLight(type, {10.0, 0.06, 0.0});
        for (const Path path : kPaths) {
            const Raster<float> seen = visibility(path);
            for (const double x : {-1.5, 0.0, 1.0}) EXPECT_LT(valueAt(seen, {x, 0.0, 1.0}), 0.02f) << nameOf(path);
        }
        scene.remove(light);
    }
}

TEST_F(Accuracy, AMirroredMeshHasTheMirroredShadow) {
    addFloor();
    addLight(LightType::point, {0.0, 5.0, -1.0});
    const NodeId pair = scene.addNode();
    const Mesh ball = sphereMesh(0.4f, 16);
    for (int i = 1; i <= 4; ++i) scene.add(Shape{ball}, at(0.5 * i, 0.4 * i + 0.2, 0.0), pair);
    lookDown(3.0);
    for (const Path path : kPaths) {
        scene.setTransform(pair, {});
        const Raster<float> plain = visibility(path);
        scene.setTransform(pair, {.scale = {-1.0, 1.0, 1.0}});
        const Raster<float> mirrored = visibility(path);
        double shadow = 0.0;
        double difference = 0.0;
        for (int y = 0; y < size.y; ++y) {
            for (int x = 0; x < size.x; ++x) {
                shadow += 1.0 - plain.at(x, y);
                difference += std::abs(plain.at(x, y) - mirrored.at(size.x - 1 - x, y));
            }
        }
        EXPECT_GT(shadow, 1000.0);
        EXPECT_LT(difference, 0.03 * shadow) << nameOf(path);
    }
}

// The smooth surface that the facets stand for is convex, so none of its lit side is in shadow.
TEST_F(Accuracy, ASmoothMeshOfFewTrianglesHasACleanTerminator) {
    const glm::dvec3 from(40.0, 25.0, -5.0);
    lookFrom({0.0, 0.0, 3.0});
    for (const LightType type : kLightTypes) {
        scene = {};
        scene.add(Shape{sphereMesh(1.0f, 12)});
        addLight(type, from);
        const Frame surface = renderer().render(scene, view, size, {.color = false, .normals = true});
        for (const Path path : kPaths) {
            const Raster<float> seen = visibility(path);
            float worst = 0.0f;
            for (std::size_t i = 0; i < seen.pixels.size(); ++i) {
                const float cosine = glm::dot(surface.normals.pixels[i], glm::vec3(glm::normalize(from)));
                if (cosine > 0.05f) worst = std::max(worst, cosine * (1.0f - seen.pixels[i]));
            }
            EXPECT_LT(worst, 0.03f) << "of full light is lost under a " << nameOf(type) << ", " << nameOf(path);
        }
    }
}

TEST_F(Accuracy, AnObjectVeryFarAwayDoesNotSpoilNearShadows) {
    addClutter(7);
    addLight(LightType::sun, {1.0, 1.5, -0.5});
    lookFrom({0.0, 3.0, 8.0}, {0.0, 0.8, 0.0});
    const NodeId far = addBox({0.0, 3e3, -1e5}, glm::dvec3(5e3));
    expectTrueShadows();
    scene.setTransform(far, at(1e7, 0.0, 1e7));
    expectTrueShadows();
}

TEST_F(Accuracy, ACasterFarBehindTheCameraStillCasts) {
    addFloor();
    const glm::dvec3 toSun = glm::normalize(glm::dvec3(0.4, 1.0, 1.0));
    addLight(LightType::sun, toSun);
    addBox(5000.0 * toSun, glm::dvec3(3.0));
    expectTrueShadows(10.0);
}

TEST_F(Accuracy, TwoSunsEachCast) {
    addFloor();
    addSquare({0.0, 1.0, 0.0}, 1.0f);
    addLight(LightType::sun, {1.0, 1.0, 0.0});
    addLight(LightType::sun, {-1.0, 1.0, 0.0});
    lookDown(2.0);
    const Raster<float> seen = visibility();
    EXPECT_NEAR(valueAt(seen, {-1.0, 0.0, 0.0}), 0.5f, 0.01f);
    EXPECT_NEAR(valueAt(seen, {1.0, 0.0, 0.0}), 0.5f, 0.01f);
    EXPECT_NEAR(valueAt(seen, {0.0, 0.0, 0.0}), 1.0f, 0.01f);
}

TEST_F(Accuracy, CutOutsCastTheirHolesAndClearGlassCastsNothingOnEveryDriver) {
    addFloor();
    const MaterialId material = scene.addMaterial({});
    addSquare({0.0, 1.0, 0.0}, 4.0f, material);
    addLight(LightType::sun, {0.0, 1.0, 0.0});
    lookDown(3.0);
    const Material cutOut{.alphaMode = AlphaMode::mask, .textures = {{TextureSlot::baseColor, alphaChecks(0)}}};
    const Material veil{.baseColor = {1.0f, 1.0f, 1.0f, 0.1f}, .alphaMode = AlphaMode::blend};
    // The visibility under a square with no alpha, and under its neighbour.
    for (const auto& [made, expected] : {std::pair{cutOut, glm::vec2(1.0f, 0.0f)},
                                         {Material{.transmission = 1.0f}, glm::vec2(1.0f)},
                                         {veil, glm::vec2(1.0f)},
                                         {Material{.metallic = 1.0f, .transmission = 1.0f}, glm::vec2(0.0f)}}) {
        scene.setMaterial(material, made);
        for (const Path path : kPaths) {
            const Raster<float> seen = visibility(path);
            EXPECT_TRUE(
                near(glm::vec2(valueAt(seen, {-1.5, 0.0, -1.5}), valueAt(seen, {-0.5, 0.0, -1.5})), expected, 0.01));
        }
    }
}

// An edge is at least a pixel wide, so a twentieth of a pixel changes little unless the map's texels move.
TEST_F(Accuracy, EdgesDoNotFlickerAsTheCameraCreeps) {
    size = {120, 90};
    for (const LightType type : kLightTypes) {
        scene = {};
        addFloor(40.0f);
        scene.add(Shape{boxMesh({3.0f, 0.1f, 1.5f})}, {{0.0, 7.0, 0.0}, glm::angleAxis(0.3, glm::dvec3(0, 1, 0))});
        addLight(type, {0.5, 20.0, 1.0});
        for (const Path path : kPaths) {
            Raster<float> before;
            float worst = 0.0f;
            for (int step = 0; step < 20; ++step) {
                const glm::dvec3 creep = 0.002 * step * glm::dvec3(1.0, 0.3, 0.5);
                lookFrom(glm::dvec3(0.0, 4.0, 3.0) + creep, creep);
                const Raster<float> seen = visibility(path);
                ASSERT_LT(valueAt(seen, glm::dvec3(0.0)), 0.01f);
                for (std::size_t i = 0; i < before.pixels.size(); ++i)
                    worst = std::max(worst, std::abs(seen.pixels[i] - before.pixels[i]));
                before = seen;
            }
            EXPECT_LT(worst, 0.15f) << nameOf(type) << ", " << nameOf(path);
        }
    }
}

TEST_F(Accuracy, PenumbrasAreWithinAQuarterOfAnAreaLightsWidth) {
    const auto penumbra = [](const Raster<float>& picture) {
        return double(std::ranges::count_if(picture.pixels, [](float lit) { return lit > 0.1f && lit < 0.9f; }));
    };
    settings.softShadows = true;
    size = {160, 16};
    lookDown(0.1);
    for (const LightType type : kLightTypes) {
        for (const double height : {1.0, 2.0, 3.5}) {
            scene = {};
            addFloor();
            addSquare({-2.0, height, 0.0}, 4.0f);
            addLight(type, {0.0, 6.0, 0.0}, {}, {.lightSize = type == LightType::sun ? 0.05f : 0.25f});
            const double expected = penumbra(trace(scene, view, size, 200).visibility);
            for (const Path path : kPaths) {
                EXPECT_NEAR(penumbra(visibility(path)) / expected, 1.0, 0.25)
                    << nameOf(type) << ", " << nameOf(path) << ", a blocker " << height << " m up";
            }
        }
    }
}

TEST_F(Accuracy, SoftShadowsAreSharpAtContact) {
    settings.softShadows = true;
    lookDown(1.0);
    for (const LightType type : kLightTypes) {
        scene = {};
        addFloor();
        addSquare({-2.0, 0.1, 0.0}, 4.0f);
        addLight(type, {0.0, 6.0, 0.0}, {}, {.lightSize = type == LightType::sun ? 0.05f : 0.25f});
        const Raster<float> seen = visibility();
        EXPECT_LT(valueAt(seen, {-0.03, 0.0, 0.0}), 0.02f) << nameOf(type);
        EXPECT_GT(valueAt(seen, {0.03, 0.0, 0.0}), 0.98f) << nameOf(type);
    }
}

} // namespace
} // namespace gnomon::test
