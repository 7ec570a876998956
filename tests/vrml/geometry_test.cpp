#include "vrml/vrml_fixture.hpp"

#include <numbers>

namespace gnomon::test {
namespace {

constexpr double kPi = std::numbers::pi;
constexpr const char* kGreyTexture = "material Material {} texture PixelTexture { image 1 1 1 255 }";

/// Two unit squares that meet at a right angle along the Z axis, facing +Y and +X.
std::string fold(const std::string& fields) {
    return "IndexedFaceSet { coord Coordinate { point [0 0 0, 0 0 1, 1 0 1, 1 0 0, 0 1 0, 0 1 1] } "
           "coordIndex [0 1 2 3 -1 0 4 5 1] " +
           fields + " }";
}

/// VRML's texture coordinates at a vertex, with a zero to suit `isNear`.
glm::dvec3 stOf(const MeshGeometry& mesh, std::size_t vertex) {
    return {mesh.uvSets.at(0).at(vertex).x, 1.0 - mesh.uvSets.at(0).at(vertex).y, 0.0};
}

TEST_F(Vrml, PrimitivesEncloseTheirVolumeWithOutwardNormals) {
    for (const auto& [geometry, expected] :
         std::vector<std::pair<std::string, double>>{{"Box { size 1 2 3 }", 6.0},
                                                     {"Sphere { radius 2 }", 4.0 / 3.0 * kPi * 8.0},
                                                     {"Cone { bottomRadius 2 height 3 }", kPi * 4.0},
                                                     {"Cylinder { radius 2 height 3 }", kPi * 12.0}}) {
        loadGeometry(geometry);
        EXPECT_NEAR(volume(), expected, 0.01 * expected) << geometry;
        const MeshGeometry& unit = mesh();
        for (std::size_t i = 0; i < unit.indices.size(); i += 3) {
            const auto corner = [&](std::size_t k) { return unit.positions[unit.indices[i + k]]; };
            const glm::vec3 face = glm::normalize(glm::cross(corner(1) - corner(0), corner(2) - corner(0)));
            ASSERT_GT(glm::dot(face, unit.normals[unit.indices[i]]), 0.99f) << geometry;
        }
    }
}

TEST_F(Vrml, PrimitivesLeaveOutPartsAndShareOneMeshAtAnySize) {
    loadGeometry("Cylinder { side FALSE top FALSE }");
    EXPECT_NEAR(area(), kPi, 0.01);
    EXPECT_NEAR(scene.bounds().max.y, -1.0, 1e-6);
    load("Shape { geometry Sphere { radius 1 } } Shape { geometry Sphere { radius 7 } }");
    EXPECT_EQ(shape(0).mesh, shape(1).mesh);
}

TEST_F(Vrml, RoundTexturesStartAtTheBackAndCapsStandUpright) {
    loadGeometry("Sphere {}");
    EXPECT_TRUE(isNear(stOf(mesh(), verticesAt({0, 0, 1}).at(0)), {0.5, 0.5, 0}));
    EXPECT_TRUE(isNear(stOf(mesh(), verticesAt({-1, 0, 0}).at(0)), {0.25, 0.5, 0}));
    loadGeometry("Cylinder { side FALSE }");
    EXPECT_TRUE(isNear(stOf(mesh(), verticesAt({0, 1, -1}).at(0)), {0.5, 1, 0}));
    EXPECT_TRUE(isNear(stOf(mesh(), verticesAt({0, -1, 1}).at(0)), {0.5, 1, 0}));
    EXPECT_TRUE(isNear(stOf(mesh(), verticesAt({1, -1, 0}).at(0)), {1, 0.5, 0}));
}

TEST_F(Vrml, CreaseAngleDecidesWhichEdgesAreSmooth) {
    loadGeometry(fold(""));
    EXPECT_THAT(mesh().normals, IsEmpty());
    EXPECT_EQ(mesh().positions.size(), 6U);
    loadGeometry(fold("creaseAngle 1.5"));
    ASSERT_EQ(verticesAt({0, 0, 0}).size(), 2U);
    EXPECT_TRUE(isNear(mesh().normals[verticesAt({0, 0, 0})[0]], {0, 1, 0}));
    loadGeometry(fold("creaseAngle 1.6"));
    ASSERT_EQ(verticesAt({0, 0, 0}).size(), 1U);
    EXPECT_TRUE(isNear(mesh().normals[verticesAt({0, 0, 0})[0]], glm::normalize(glm::dvec3(1, 1, 0))));
}

TEST_F(Vrml, ClockwiseFacesTurnOverWithTheirNormals) {
    loadGeometry(fold("ccw FALSE solid FALSE creaseAngle 1"));
    EXPECT_TRUE(isNear(triangles().at(0).area(), {0, -0.5, 0}));
    EXPECT_TRUE(isNear(mesh().normals.at(0), {0, -1, 0}));
    EXPECT_TRUE(material().doubleSided);
}

TEST_F(Vrml, CreasesStaySharpWhereThousandsOfFacesMeet) {
    const std::string floor = repeated("0 1 3 -1 ", 3000);
    const std::string wall = repeated("0 2 1 -1 ", 3000);
    loadGeometry("IndexedFaceSet { coord Coordinate { point [0 0 0, 0 0 1, 0 1 0, 1 0 0] } creaseAngle 1 coordIndex [" +
                 floor + wall + "] }");
    ASSERT_EQ(verticesAt({0, 0, 0}).size(), 2U);
    EXPECT_TRUE(isNear(mesh().normals[verticesAt({0, 0, 0})[1]], {1, 0, 0}));
}

TEST_F(Vrml, ColorsAndNormalsFollowEveryBinding) {
    const std::string values = "[1 0 0, 0 1 0, 0 0 1, 1 0 0, 0 0 1, 1 0 0]";
    // What the second face has at point 4.
    for (const auto& [perVertex, index, expected] :
         std::vector<std::tuple<std::string, std::string, glm::dvec3>>{{"TRUE", "[]", {0, 0, 1}},
                                                                       {"TRUE", "[0 0 0 0 -1 0 1 0 0]", {0, 1, 0}},
                                                                       {"FALSE", "[]", {0, 1, 0}},
                                                                       {"FALSE", "[1 0]", {1, 0, 0}}}) {
        std::ostringstream fields;
        fields << "color Color { color " << values << " } colorPerVertex " << perVertex << " colorIndex " << index
               << " normal Normal { vector " << values << " } normalPerVertex " << perVertex << " normalIndex "
               << index;
        loadGeometry(fold(fields.str()));
        const std::size_t vertex = verticesAt({0, 1, 0}).at(0);
        EXPECT_TRUE(isNear(mesh().colors.at(vertex), expected)) << fields.str();
        EXPECT_TRUE(isNear(mesh().normals.at(vertex), expected)) << fields.str();
    }
}

TEST_F(Vrml, TextureCoordinatesAreIndexedOrFollowTheLongestSides) {
    loadGeometry(fold("texCoord TextureCoordinate { point [0 0, .25 .75] } texCoordIndex [0 0 0 0 -1 0 1 0 0]"),
                 kGreyTexture);
    EXPECT_TRUE(isNear(stOf(mesh(), verticesAt({0, 1, 0}).at(0)), {0.25, 0.75, 0}));
    loadGeometry("IndexedFaceSet { coord Coordinate { point [0 1 1, 0 1 5, 1 3 5] } coordIndex [0 1 2] }",
                 kGreyTexture);
    EXPECT_TRUE(isNear(stOf(mesh(), verticesAt({1, 3, 5}).at(0)), {1, 0.5, 0}));
}

TEST_F(Vrml, ConcaveFacesCoverExactlyTheirArea) {
    for (const std::string convex : {"TRUE", "FALSE"}) {
        loadGeometry(
            "IndexedFaceSet { coord Coordinate { point [0 0 0, 3 0 0, 3 2 0, 2 2 0, 2 1 0, 1 1 0, 1 2 0, 0 2 0] } "
            "coordIndex [0 1 2 3 4 5 6 7 0] convex " +
            convex + " }");
        EXPECT_NEAR(area(), 5.0, 1e-6);
        for (const WorldTriangle& triangle : triangles()) EXPECT_GE(triangle.area().z, 0.0);
    }
}

TEST_F(Vrml, AFaceThatCrossesItselfGetsAMixedVertex) {
    loadGeometry("IndexedFaceSet { coord Coordinate { point [0 0 0, 2 2 0, 2 0 0, 0 2 0] } coordIndex [0 1 2 3] "
                 "color Color { color [1 0 0, 1 0 0, 0 0 1, 0 0 1] } }");
    EXPECT_NEAR(area(), 2.0, 1e-6);
    EXPECT_TRUE(isNear(mesh().colors.at(verticesAt({1, 1, 0}).at(0)), {0.5, 0, 0.5}));
}

TEST_F(Vrml, DegenerateAndEmptyGeometryDrawsNothing) {
    for (const std::string geometry :
         {"IndexedFaceSet { coord Coordinate { point [0 0 0 1 0 0] } coordIndex [0 -1 0 1 -1 -1 0 0 1] creaseAngle 1 }",
          "IndexedFaceSet { coordIndex [0 1 2] }", "IndexedLineSet {}", "PointSet { coord NULL }", "ElevationGrid {}",
          "Extrusion { spine [] }", "Text {}", "Sphere { radius 0 }", "Cone { side FALSE bottom FALSE }", "Group {}"}) {
        loadGeometry(geometry);
        EXPECT_THAT(shapeNodes(), IsEmpty()) << geometry;
    }
}

TEST_F(Vrml, AMeshHoldsOnlyThePointsThatItUses) {
    loadGeometry("IndexedFaceSet { coord Coordinate { point [" + repeated("9 9 9, ", 500) +
                 "0 0 0, 1 0 0, 0 1 0] } coordIndex [500 501 502] creaseAngle 1 }");
    EXPECT_TRUE(isNear(scene.bounds().max, {1, 1, 0}));
    EXPECT_TRUE(isNear(mesh().normals.at(2), {0, 0, 1}));
}

TEST_F(Vrml, LongListsAreReadWholeWithOrWithoutOddities) {
    constexpr int kPoints = 40'000;
    std::ostringstream points;
    for (int i = 0; i < kPoints; ++i) points << i << ".5 -" << i << " 1e-2,\n";
    for (const std::string last : {"1 2 3", "+1 2 3", "1 2 # ]\n3"}) {
        loadGeometry("PointSet { coord Coordinate { point [" + points.str() + last + "] } }");
        const std::vector<glm::vec3>& read = mesh().positions;
        ASSERT_EQ(read.size(), kPoints + 1);
        for (int i = 0; i < kPoints; ++i) ASSERT_EQ(read[std::size_t(i)], glm::vec3(i + 0.5, -i, 1e-2f));
        EXPECT_EQ(read.back(), glm::vec3(1, 2, 3));
    }
    EXPECT_THAT(errorOf("Coordinate { point [" + points.str() + "1 2 inf] }"),
                HasSubstr(":40002:5: expected a number"));
}

TEST_F(Vrml, LinesAndPointsKeepTheirColors) {
    const std::string data =
        "coord Coordinate { point [0 0 0, 1 0 0, 2 0 0] } color Color { color [1 0 0, 0 1 0, 0 0 1] }";
    loadGeometry("IndexedLineSet { " + data + " coordIndex [0 1 2 -1 2 0] colorPerVertex FALSE }");
    EXPECT_EQ(mesh().topology, Topology::lines);
    ASSERT_EQ(mesh().indices.size(), 6U);
    EXPECT_TRUE(isNear(mesh().colors[mesh().indices[3]], {1, 0, 0}));
    EXPECT_TRUE(isNear(mesh().colors[mesh().indices[4]], {0, 1, 0}));
    loadGeometry("PointSet { " + data + " }");
    EXPECT_EQ(mesh().topology, Topology::points);
    EXPECT_TRUE(isNear(mesh().colors.at(verticesAt({2, 0, 0}).at(0)), {0, 0, 1}));
}

TEST_F(Vrml, ElevationGridRunsAlongXFirstAndFacesUp) {
    loadGeometry("ElevationGrid { xDimension 3 zDimension 2 xSpacing 2 zSpacing 5 height [0 0 7, 0 0 0] "
                 "colorPerVertex FALSE color Color { color [1 0 0, 0 1 0] } }",
                 kGreyTexture);
    const std::size_t peak = verticesAt({4, 7, 0}).at(0);
    EXPECT_TRUE(isNear(mesh().colors.at(peak), {0, 1, 0}));
    EXPECT_TRUE(isNear(stOf(mesh(), peak), {1, 0, 0}));
    EXPECT_TRUE(isNear(triangles().at(0).area(), {0, 5, 0}));
}

TEST_F(Vrml, ExtrusionIsClosedAlongAnyStraightSpine) {
    for (const std::string spine : {"0 0 0, 0 3 0", "0 0 0, 0 -3 0", "0 0 0, 1 0 0, 1 0 0, 3 0 0", "0 0 0, 1 2 2"}) {
        loadGeometry("Extrusion { spine [" + spine + "] }");
        EXPECT_NEAR(volume(), 12.0, 1e-5) << spine;
    }
    loadGeometry("Extrusion { scale [1 2, 0 0] orientation 0 1 0 1.5707963 }");
    EXPECT_NEAR(volume(), 8.0 / 3.0, 1e-5);
    EXPECT_TRUE(isNear(scene.bounds().max, {2, 1, 1}));
}

TEST_F(Vrml, ExtrusionAroundAClosedSpineIsSmoothAtItsSeam) {
    loadGeometry("Extrusion { spine [4 0 0, 0 0 4, -4 0 0, 0 0 -4, 4 0 0] beginCap FALSE endCap FALSE creaseAngle 4 }");
    // Between two squares, 5 and 3 from the middle to a corner, and 2 high.
    EXPECT_NEAR(volume(), (50.0 - 18.0) * 2.0, 1e-4);
    EXPECT_EQ(mesh().positions.size(), 16U);
}

TEST_F(Vrml, TextIsJustifiedStretchedAndSpaced) {
    const auto boundsOf = [&](const std::string& text, const std::string& style) {
        loadGeometry("Text { " + text + R"( fontStyle FontStyle { family "SANS" )" + style + " } }");
        return scene.bounds();
    };
    const Bounds plain = boundsOf(R"(string "HH")", "");
    EXPECT_NEAR(plain.min.y, 0.0, 1e-6);
    EXPECT_GT(plain.min.x, 0.0);
    EXPECT_GT(triangles().at(0).area().z, 0.0);
    EXPECT_NEAR(boundsOf(R"(string "HH")", "size 3").max.y, 3.0 * plain.max.y, 1e-5);
    EXPECT_NEAR(boundsOf(R"(string "HH")", R"(justify "MIDDLE")").center().x, 0.0, 0.01);
    EXPECT_LT(boundsOf(R"(string "HH")", R"(justify "END")").max.x, 0.0);
    EXPECT_LT(boundsOf(R"(string "HH")", R"(justify "RIGHT")").max.x, 0.0);
    EXPECT_LT(boundsOf(R"(string "HH")", "leftToRight FALSE").max.x, 0.0);
    EXPECT_LT(boundsOf(R"(string "HH")", R"(justify ["BEGIN" "BEGIN"])").max.y, 0.0);
    EXPECT_LT(boundsOf(R"(string "HH")", "horizontal FALSE").min.y, -1.0);
    EXPECT_NEAR(boundsOf(R"(string ["H" "H"])", "spacing 2").min.y, -2.0, 1e-6);
    EXPECT_NEAR(boundsOf(R"(string "HH" length 10)", "").center().x, 5.0, 0.05);
    EXPECT_NEAR(boundsOf(R"(string "HHHHHH" maxExtent 1)", "").center().x, 0.5, 0.01);
}

} // namespace
} // namespace gnomon::test
