#include "support/encoded.hpp"
#include "vrml/vrml_fixture.hpp"

namespace gnomon::test {
namespace {

TEST_F(Vrml, FilesAsPeopleSaveThemLoadAlike) {
    using std::string_literals::operator""s;
    const std::string body = "DEF a-b.1 Transform { translation 1 2 3 children Shape { geometry Box {} } }";
    const std::string clean = "#VRML V2.0 utf8\n" + body;
    for (const std::string& bytes : {
             gzipOf(clean),
             "\xEF\xBB\xBF" + clean,
             "#VRML V2.0 utf8\r\n# caf\xE9\r\n" + body + "\r\n\x1A",
             "#VRML V2.0 utf8\r# a comment\r" + body,
             "\n#VRML  V2.0  utf8 CosmoWorlds V1.0\n" + body + "# no newline",
             "#X3D V3.0 utf8\nPROFILE Immersive META \"a\" \"b\" " + body,
             body,
             "DEF twice " + body,
             "DEF a-b.1\u00A0Transform { translation 1\u00A02 \u00A03 children Shape { geometry Box {} } }"s,
             std::string("DEF,a-b.1,Transform{translation,+1.,.2e1,30E-1,children[Shape{geometry,Box{}},]},"),
         }) {
        loadBytes(bytes);
        EXPECT_TRUE(isNear(worldPoint("a-b.1"), {1, 2, 3})) << bytes;
        EXPECT_NEAR(volume(), 8.0, 1e-6);
        EXPECT_THAT(warnings, IsEmpty());
    }
}

TEST_F(Vrml, Latin1TextBecomesUtf8AndUtf8Stays) {
    load("Viewpoint { description \"caf\xE9 \\\"x\\\" # y\" } DEF gr\xFCn Group {} DEF \xC3\xA9 Group {}");
    EXPECT_TRUE(scene.find("caf\xC3\xA9 \"x\" # y"));
    EXPECT_TRUE(scene.find("gr\xC3\xBCn"));
    EXPECT_TRUE(scene.find("\xC3\xA9"));
}

TEST_F(Vrml, UseSharesMeshAndMaterialAndTakesTheLatestDefinition) {
    load(R"(Shape { appearance Appearance { material DEF Gold Material { diffuseColor 1 1 0 } } }
            DEF S Shape { geometry Box {} }
            DEF S Shape { appearance Appearance { material USE Gold } geometry Extrusion {} }
            Transform { translation 5 0 0 children USE S })");
    ASSERT_EQ(shapeNodes().size(), 3U);
    EXPECT_EQ(shape(1), shape(2));
    EXPECT_EQ(material(2).name, "Gold");
    EXPECT_TRUE(isNear(scene.bounds().max, {6, 1, 1}));
}

TEST_F(Vrml, TransformTurnsAndScalesAboutItsCenter) {
    load(R"(DEF A Transform { translation 0 0 5 center 1 0 0 rotation 0 0 2 1.5707963 scale 2 2 2 }
            DEF B Transform { scale 3 1 1 scaleOrientation 0 0 1 .78539816 })");
    EXPECT_TRUE(isNear(worldPoint("A", {2, 0, 0}), {1, 2, 5}));
    EXPECT_TRUE(isNear(worldPoint("B", {1, 1, 0}), {3, 3, 0}));
    EXPECT_TRUE(isNear(worldPoint("B", {1, -1, 0}), {1, -1, 0}));
}

TEST_F(Vrml, PrototypesPassFieldsThroughNestedInstances) {
    load(R"(PROTO Pair [ field SFFloat r 1 exposedField SFVec3f at 0 0 0 field MFNode extra [] ] {
              PROTO Ball [ field SFFloat size 9 ] { Shape { geometry Sphere { radius IS size } } }
              Transform { translation IS at children [ Ball { size IS r } Group { children IS extra } ] }
              Shape { geometry Box { size 99 99 99 } } # Only the first node is drawn.
            }
            DEF First Pair { r 2 at 10 0 0 extra Pair { at 0 -5 0 } })");
    EXPECT_EQ(shapeNodes().size(), 2U);
    EXPECT_TRUE(isNear(scene.bounds(scene.find("First")).min, {8, -6, -2}));
    EXPECT_TRUE(isNear(scene.bounds().max, {12, 2, 2}));
}

TEST_F(Vrml, PrototypeMayBeAMaterialAndInstancesShareUnchangedMeshes) {
    load(R"(PROTO Paint [ field SFColor c 1 0 0 ] { Material { diffuseColor IS c } }
            PROTO Post [ field SFNode paint Paint {} ] {
              Shape { appearance Appearance { material IS paint } geometry DEF G Extrusion {} } }
            Post {} Post { paint Paint { c 0 1 0 } })");
    EXPECT_EQ(material(0).baseColor, glm::vec4(1, 0, 0, 1));
    EXPECT_EQ(material(1).baseColor, glm::vec4(0, 1, 0, 1));
    EXPECT_EQ(shape(0).mesh, shape(1).mesh);
}

TEST_F(Vrml, PrototypeDefaultMayUseANodeOfTheFile) {
    load("DEF S Shape { geometry Box {} } PROTO P [ field MFNode c USE S ] { Group { children IS c } } P {}");
    EXPECT_EQ(shapeNodes().size(), 2U);
}

TEST_F(Vrml, NodeOutsideAnyFieldIsTakenAsAChild) {
    load("Transform { children Shape { geometry Box {} } DEF S Shape { geometry Box {} } scale 2 1 1 }");
    EXPECT_NEAR(volume(), 32.0, 1e-6);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("outside any field")));
}

TEST_F(Vrml, ExternprotoTakesTheFirstUrlThatHasItAndThatFilesDefaults) {
    folder.write("lib/parts.wrl", R"(#VRML V2.0 utf8
        PROTO Brick [] { Shape { geometry Box {} } }
        PROTO Block [ field SFVec3f size 1 2 3 ] { Shape { geometry Box { size IS size } } })");
    load(R"(EXTERNPROTO B [ field SFVec3f size ] [ "urn:web3d:block" "lib/parts.wrl#Block" ]
            EXTERNPROTO First [] "lib/parts.wrl"
            EXTERNPROTO Unused [] "missing.wrl"
            B {} B { size 1 1 1 } First {})");
    EXPECT_NEAR(volume(), 6.0 + 1.0 + 8.0, 1e-6);
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Vrml, InlinesResolveBesideTheirOwnFileAndBindNothing) {
    folder.write("parts/a.wrl",
                 gzipOf(R"(Inline { url "b.wrl" } Viewpoint { description "inner" } Fog { visibilityRange 9 })"));
    folder.write("parts/b.wrl", "#VRML V1.0 ascii\nCube {}");
    load(
        R"(Inline { url "parts\a.wrl" } Inline { url [ "missing.wrl" "parts/a.wrl" ] } Viewpoint { description "outer" })");
    EXPECT_EQ(shapeNodes().size(), 2U);
    EXPECT_EQ(scene.name(scene.cameras().at(0)), "outer");
    EXPECT_EQ(scene.cameras().size(), 3U);
    EXPECT_EQ(scene.atmosphere()->fog.visibilityRange, 0.0f);
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Vrml, UnsupportedNodesWarnOnceForEachKindAndTheRestDraws) {
    load(R"(DEF G Group { children [
              Script { field SFNode self USE G eventIn SFBool go url "javascript: function go() { }" }
              Script {} DEF T TouchSensor {} Sound { source AudioClip { url "a.wav" } }
              Mystery { things [ 1 2 DEF Kept Shape { geometry Box {} } ] } ] }
            USE Kept
            ROUTE T.isActive TO G.set_nothing)");
    EXPECT_EQ(shapeNodes().size(), 1U);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("world.wrl:3:15: Script nodes"), HasSubstr("TouchSensor"),
                                      HasSubstr("Sound"), HasSubstr("Mystery")));
}

TEST_F(Vrml, UnknownFieldsAndNamesWarn) {
    load("Shape { geometry Sphere { colour 1 0 0 radius 2 } } USE Nobody");
    EXPECT_TRUE(isNear(scene.bounds().max, {2, 2, 2}));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("Sphere has no field \"colour\""), HasSubstr("\"Nobody\"")));
}

TEST_F(Vrml, SwitchAndLodCountChildrenThatDrawNothing) {
    load(
        R"(Switch { whichChoice 1 choice [ WorldInfo {} DEF Chosen Shape { geometry Box {} } Shape { geometry Cone {} } ] }
            DEF L LOD { range [ 10 20 ] center 1 0 0 level [ WorldInfo {} Group {} Group {} ] }
            DEF B Billboard { axisOfRotation 0 0 0 })");
    EXPECT_THAT(shapeNodes(), ElementsAre(scene.find("Chosen")));
    EXPECT_THAT(std::get<Lod>(scene.grouping(scene.find("L"))).ranges, ElementsAre(10.0, 20.0));
    EXPECT_EQ(scene.children(scene.find("L")).size(), 3U);
    EXPECT_EQ(std::get<Billboard>(scene.grouping(scene.find("B"))).axis, glm::dvec3(0.0));
}

TEST_F(Vrml, AnchorAndCollisionShowTheirChildrenButNotAProxy) {
    load(
        R"(Anchor { url "next.wrl" children Collision { proxy Shape { geometry Sphere {} } children Shape { geometry Box {} } } })");
    EXPECT_NEAR(volume(), 8.0, 1e-6);
}

} // namespace
} // namespace gnomon::test
