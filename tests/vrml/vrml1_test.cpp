#include "vrml/vrml_fixture.hpp"

namespace gnomon::test {
namespace {

constexpr const char* kSquare = " Coordinate3 { point [0 0 0, 1 0 0, 1 1 0, 0 1 0] } ";

class Vrml1 : public Vrml {
public:
    void loadOld(const std::string& body) { loadBytes("#VRML V1.0 ascii\nSeparator { " + body + " }"); }
    [[nodiscard]] glm::dvec3 centerOf(std::size_t index) const { return scene.bounds(shapeNodes().at(index)).center(); }
};

TEST_F(Vrml1, StateLastsUntilItsSeparatorEnds) {
    loadOld(R"(Translation { translation 1 0 0 }
               Separator { Material { diffuseColor 1 0 0 } Scale { scaleFactor 2 2 2 } Translation { translation 0 1 0 } Cube {} }
               Cube {}
               Group { Translation { translation 0 0 1 } }
               TransformSeparator { Translation { translation 9 9 9 } Material { diffuseColor 0 1 0 } }
               Cube {})");
    EXPECT_TRUE(isNear(centerOf(0), {1, 2, 0}));
    EXPECT_TRUE(isNear(centerOf(1), {1, 0, 0}));
    EXPECT_TRUE(isNear(centerOf(2), {1, 0, 1}));
    EXPECT_TRUE(isNear(material(0).baseColor, {1, 0, 0}));
    EXPECT_TRUE(isNear(material(1).baseColor, {0.8, 0.8, 0.8}));
    EXPECT_TRUE(isNear(material(2).baseColor, {0, 1, 0}));
    EXPECT_FLOAT_EQ(material(1).ambientIntensity, 0.25f);
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Vrml1, UseDrawsUnderTheStateWhereItStands) {
    loadOld(kSquare + std::string(R"(DEF F IndexedFaceSet { coordIndex [0 1 2 3] }
               MatrixTransform { matrix 1 0 0 0  0 1 0 0  0 0 1 0  5 0 0 1 } USE F
               Material { diffuseColor 0 0 1 } USE F)"));
    EXPECT_EQ(shape(0), shape(1));
    EXPECT_TRUE(isNear(centerOf(1), {5.5, 0.5, 0}));
    EXPECT_TRUE(isNear(material(2).baseColor, {0, 0, 1}));
}

TEST_F(Vrml1, MaterialBindingsBecomeVertexColors) {
    // What the second face has at point 3.
    for (const auto& [binding, index, expected] :
         std::vector<std::tuple<std::string, std::string, double>>{{"PER_FACE", "[4 2]", 0.1},
                                                                   {"PER_FACE_INDEXED", "[4 2]", 0.2},
                                                                   {"PER_VERTEX", "-1", 0.5},
                                                                   {"PER_VERTEX_INDEXED", "-1", 0.3},
                                                                   {"PER_VERTEX_INDEXED", "[0 0 0 -1 0 0 4]", 0.4}}) {
        std::ostringstream body;
        body << kSquare
             << "Material { diffuseColor [0 0 0, .1 0 0, .2 0 0, .3 0 0, .4 0 0, .5 0 0] } MaterialBinding { value "
             << binding << " } IndexedFaceSet { coordIndex [0 1 2 -1 0 2 3] materialIndex " << index << " }";
        loadOld(body.str());
        EXPECT_NEAR(mesh().colors.at(verticesAt({0, 1, 0}).at(0)).r, expected, 1e-6) << binding;
    }
}

TEST_F(Vrml1, ShapeHintsAndNormalsApplyToFaces) {
    const std::string face = "IndexedFaceSet { coordIndex [0 1 2 3] } ";
    loadOld(kSquare + face + "ShapeHints { vertexOrdering CLOCKWISE shapeType SOLID } " + face +
            "Normal { vector 2 0 0 } NormalBinding { value PER_FACE } " + face);
    EXPECT_TRUE(material(0).doubleSided);
    EXPECT_FALSE(material(1).doubleSided);
    EXPECT_TRUE(isNear(mesh(0).normals.at(0), {0, 0, 1}));
    EXPECT_TRUE(isNear(mesh(1).normals.at(0), {0, 0, -1}));
    EXPECT_TRUE(isNear(mesh(2).normals.at(0), {1, 0, 0}));
}

TEST_F(Vrml1, PrimitivesLinesPointsAndSwitches) {
    loadOld(kSquare + std::string(R"(Material { diffuseColor 0 1 0 } IndexedLineSet { coordIndex [0 1 2] }
               PointSet { startIndex 1 numPoints 2 } Cylinder { parts ( TOP | BOTTOM ) } Switch { Sphere {} }
               Switch { whichChild 1 Sphere {} Cube { width 8 } })"));
    ASSERT_EQ(shapeNodes().size(), 4U);
    EXPECT_TRUE(isNear(material(0).baseColor, {0, 1, 0}));
    EXPECT_THAT(mesh(1).positions, ElementsAre(glm::vec3(1, 0, 0), glm::vec3(1, 1, 0)));
    for (const glm::vec3& normal : mesh(2).normals) ASSERT_EQ(std::abs(normal.y), 1.0f);
    EXPECT_NEAR(scene.bounds().max.x, 4.0, 1e-6);
}

TEST_F(Vrml1, TexturesMultiplyTheMaterialAndOpenSolidsShowTheirInside) {
    loadOld("Material { diffuseColor 1 0 0 transparency .5 } Texture2 { image 1 1 4 0xFFFF00FF } Cone {} Cone { parts "
            "SIDES }");
    EXPECT_EQ(material(0).baseColor, glm::vec4(1, 0, 0, 0.5));
    EXPECT_FALSE(material(0).doubleSided);
    EXPECT_TRUE(material(1).doubleSided);
}

TEST_F(Vrml1, TextIsTenHighAndMayBeCentered) {
    loadOld("AsciiText { string [ HH HH ] justification CENTER }");
    EXPECT_NEAR(scene.bounds().center().x, 0.0, 0.1);
    EXPECT_NEAR(scene.bounds().min.y, -10.0, 1e-4);
}

TEST_F(Vrml1, TextureTransformScalesBeforeItMoves) {
    loadOld("Texture2 { image 1 1 3 0xFF0000 wrapS CLAMP } Texture2Transform { scaleFactor 2 2 translation 1 0 center "
            ".5 0 } Cube {}");
    const Texture& texture = material().textures.at(TextureSlot::baseColor);
    EXPECT_EQ(texture.sampler.wrapU, Wrap::clamp);
    EXPECT_TRUE(isNear(texture.transform * glm::vec3(1, 1, 1), {2.5, 1, 1}));
}

TEST_F(Vrml1, LightsAndCamerasFollowTheTransforms) {
    loadOld(R"(Rotation { rotation 0 1 0 1.5707963 } DEF Sun DirectionalLight {} DEF Lamp PointLight {}
               DEF Eye PerspectiveCamera { position 0 0 5 heightAngle .5 } DEF Plan OrthographicCamera { height 6 } DEF C Cube {})");
    EXPECT_TRUE(isNear(worldPoint("Sun", {0, 0, -1}), {-1, 0, 0}));
    EXPECT_EQ(scene.light(scene.find("Sun"))->vrml->scope, scene.parent(scene.parent(scene.find("C"))));
    EXPECT_TRUE(isNear(worldPoint("Lamp"), {1, 0, 0}));
    EXPECT_TRUE(isNear(worldPoint("Eye"), {5, 0, 0}));
    EXPECT_EQ(scene.camera(scene.find("Eye"))->yfov, 0.5);
    EXPECT_EQ(scene.camera(scene.find("Plan"))->halfHeight, 3.0);
}

} // namespace
} // namespace gnomon::test
