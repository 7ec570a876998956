#include "vrml/vrml_fixture.hpp"

#include <gnomon/error.hpp>
#include <random>

namespace gnomon::test {
namespace {

/// 40 statements, in which @ is the statement's number and $ the one before.
std::string doubling(const std::string& statement) {
    std::string text;
    for (int level = 1; level <= 40; ++level) {
        for (const char c : statement) {
            text += c == '@' || c == '$' ? std::to_string(level - (c == '$' ? 1 : 0)) : std::string(1, c);
        }
    }
    return text;
}

TEST_F(Vrml, ErrorsGiveThePlaceAndWhatWasExpected) {
    for (const auto& [body, message] : std::vector<std::pair<std::string, std::string>>{
             {"Transform {\n  translation 1 2 }", "world.wrl:3:19: expected a number, found '}'"},
             {"\r\r\nBox { size 1 2 3 4 }", "world.wrl:4:18: expected a field of Box or '}', found '4'"},
             {"Group { children [ Group {}", "2:28: expected a node, found the end of the file"},
             {"DEF " + repeated("n", 2000) + " Group {}", "2:5: expected a word of at most 1024 bytes"},
             {"Shape geometry", "2:7: expected '{', found 'geometry'"},
             {"WorldInfo { title \"open }", "2:19: expected '\"' to close this string"},
             {"Cone { side yes }", "2:13: expected TRUE or FALSE, found 'yes'"},
             {"Sphere { radius nan }", "expected a number, found 'nan'"},
             {"Coordinate { point [1 2 1e39] }", "2:25: expected a number that fits in single precision"},
             {"Coordinate { point [1 2 3 4] }", "expected a number, found ']'"},
             {"IndexedFaceSet { coordIndex [0 1.5] }", "expected a 32-bit integer, found '1.5'"},
             {"IndexedFaceSet { coordIndex [4294967295] }", "expected a 32-bit integer"},
             {"PixelTexture { image 60000 60000 3 0 }", "expected a number, found '}'"},
             {"PixelTexture { image 1 1 5 0 }", "1 to 4 components"},
             {"Box { size IS big }", "only in the body of a PROTO"},
             {"PROTO P [ field SFBool b TRUE ] { Box { size IS b } }", "different types"},
             {"PROTO P [ field Number n 1 ] {}", "expected a field type"},
             {"DEF A Group { children USE A }", "\"A\" is used inside itself"},
             {"Shape { geometry ElevationGrid { xDimension 99999 zDimension 99999 height 0 } }",
              "99999 x 99999 heights"},
             {"Shape { geometry IndexedFaceSet { coord DEF P Coordinate { point [0 0 0, 1 1 1] }\ncoordIndex [0 1 2] } "
              "}",
              "3:17: coordIndex 2 is out of range; Coordinate \"P\" has points 0 to 1"}}) {
        EXPECT_THAT(errorOf(body), HasSubstr(message));
    }
}

TEST_F(Vrml, FailedLoadLeavesTheSceneUnchanged) {
    const std::string good = "Viewpoint {} PointLight {} Shape { geometry Box {} } ";
    EXPECT_THAT(
        errorOf(good +
                "Shape { geometry Extrusion { spine [0 0 0, 0 1 0] scale 3e38 3e38 crossSection [9 9, 0 9, 9 0] } }"),
        HasSubstr("not finite"));
    EXPECT_EQ(scene.nodeCount(), 1U);
    EXPECT_THAT(scene.materials(), IsEmpty());
    EXPECT_THAT(scene.lights(), IsEmpty());
}

TEST_F(Vrml, EveryTruncationLoadsOrGivesAFileError) {
    const std::string whole = R"(PROTO P [ field MFNode c [] ] { Group { children IS c } }
        P { c DEF S Shape { geometry Text { string [ "a\"b" ] length -1.5e0 } } } ROUTE S.a TO S.b)";
    int errors = 0;
    for (std::size_t length = 0; length < whole.size(); ++length)
        errors += errorOf(whole.substr(0, length)).empty() ? 0 : 1;
    EXPECT_GT(errors, 100);
    EXPECT_EQ(errorOf(whole), "");
}

TEST_F(Vrml, FilesThatContainThemselvesAreErrors) {
    folder.write("other.wrl", "#VRML V2.0 utf8\nInline { url \"./world.wrl\" }");
    EXPECT_THAT(errorOf(R"(Inline { url "world.wrl" })"), HasSubstr("itself"));
    EXPECT_THAT(errorOf(R"(Inline { url "other.wrl" })"), HasSubstr("itself"));
    EXPECT_THAT(errorOf(R"(EXTERNPROTO E [] "world.wrl#P" PROTO P [] { E {} } P {})"), HasSubstr("P contains itself"));
}

TEST_F(Vrml, DamagedInlineIsAnErrorButAForeignFileIsNotQuoted) {
    folder.write("broken.wrl", "#VRML V2.0 utf8\nBox { size }");
    EXPECT_THAT(errorOf(R"(Inline { url "broken.wrl" })"), HasSubstr("broken.wrl:2:12"));
    folder.write("notes.txt", "private words");
    load(R"(Inline { url "notes.txt" } Inline { url "." } Inline { url "gone.wrl" })");
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("no #VRML header"), HasSubstr("folder"), HasSubstr("gone.wrl")));
    EXPECT_THAT(warnings.at(0), ::testing::Not(HasSubstr("words")));
    options.strict = true;
    EXPECT_THAT(errorOf(R"(Inline { url "gone.wrl" })"), HasSubstr("gone.wrl"));
}

TEST_F(Vrml, ExponentialFilesAreRefused) {
    options.limits.nodes = 10'000;
    const auto refused = HasSubstr("--max-nodes");
    EXPECT_THAT(errorOf("DEF N0 Group {}" + doubling("DEF N@ Group { children [ USE N$ USE N$ ] } ")), refused);
    EXPECT_THAT(errorOf("PROTO N0 [] { Group {} }" + doubling("PROTO N@ [] { Group {} N$ {} N$ {} } ") + "N40 {}"),
                refused);
    EXPECT_THAT(errorOf("PROTO Two [ field MFNode c [] ] { Group { children [ Group { children IS c } Group { children "
                        "IS c } ] } }" +
                        repeated("Two { c ", 40) + "Group {}" + repeated("}", 40)),
                refused);
    EXPECT_THAT(errorOf("DEF T TimeSensor {} DEF N0 ScalarInterpolator { key [0 1] keyValue [0 1] } ROUTE "
                        "T.fraction_changed TO N0.set_fraction " +
                        doubling("DEF N@ ScalarInterpolator { key [0 .5 1] keyValue [0 1 0] } ROUTE N$.value_changed "
                                 "TO N@.set_fraction ")),
                refused);
    EXPECT_THROW(loadBytes("#VRML V1.0 ascii\nDEF N0 Cube {}" + doubling("DEF N@ Group { USE N$ USE N$ } ")),
                 LimitError);
    for (int level = 1; level <= 40; ++level) {
        folder.write(std::to_string(level) + ".wrl",
                     repeated("Inline { url \"" + std::to_string(level + 1) + ".wrl\" }", 2));
    }
    EXPECT_THAT(errorOf(R"(Inline { url "1.wrl" })"), refused);
}

TEST_F(Vrml, DeepNestingIsRefusedHoweverHighTheLimit) {
    for (const std::string opening : {"Group { children ", "PROTO P [] { ", "Odd { a [[[ "}) {
        options.limits.nesting = Limits{}.nesting;
        EXPECT_THAT(errorOf(repeated(opening, 5000)), HasSubstr("--max-nesting"));
        options.limits.nesting = 1'000'000;
        EXPECT_THAT(errorOf(repeated(opening, 5000)), HasSubstr("levels of nesting"));
    }
    options.limits.nesting = 30;
    EXPECT_THAT(errorOf("DEF N0 Group {}" + doubling("DEF N@ Group { children USE N$ } ")), HasSubstr("--max-nesting"));
}

TEST_F(Vrml, OtherLimitsAreNamed) {
    options.limits = {.vertices = 1000, .imagePixels = 3, .lights = 2};
    EXPECT_THAT(errorOf("DEF L PointLight {} USE L USE L"), HasSubstr("--max-lights"));
    EXPECT_THAT(errorOf("Shape { geometry Extrusion { spine [" + repeated("0 1 0 ", 50) + "] crossSection [" +
                        repeated("1 0 ", 50) + "] } }"),
                HasSubstr("--max-vertices"));
    EXPECT_THAT(
        errorOf("Shape { geometry Box {} appearance Appearance { texture PixelTexture { image 2 2 1 0 0 0 0 } } }"),
        HasSubstr("--max-image-pixels"));
}

TEST_F(Vrml, AttributeWithTooFewValuesIsDroppedWithAWarning) {
    loadGeometry("IndexedFaceSet { coord Coordinate { point [0 0 0, 1 0 0, 0 1 0] } coordIndex [0 1 2] "
                 "color Color { color 1 0 0 } normal Normal { vector 0 0 1 } normalIndex [0 0] }");
    EXPECT_THAT(mesh().colors, IsEmpty());
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("Color node"), HasSubstr("Normal node")));
}

TEST_F(Vrml, TangledFaceIsNotCutIntoQuadraticallyManyPieces) {
    constexpr int kCorners = 2000;
    std::minstd_rand random(1);
    std::ostringstream points;
    std::ostringstream indices;
    for (int i = 0; i < kCorners; ++i) {
        points << random() % 1000 << ' ' << random() % 1000 << " 0, ";
        indices << i << ' ';
    }
    loadGeometry("IndexedFaceSet { convex FALSE coord Coordinate { point [" + points.str() + "] } coordIndex [" +
                 indices.str() + "] }");
    EXPECT_EQ(mesh().positions.size(), kCorners);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("tangled")));
}

} // namespace
} // namespace gnomon::test
