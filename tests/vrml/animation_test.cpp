#include "vrml/vrml_fixture.hpp"

namespace gnomon::test {
namespace {

/// Feeds `target` from an interpolator, through a looping sensor of 4 seconds by default.
std::string driving(const std::string& target, const std::string& interpolator,
                    const std::string& sensor = "loop TRUE cycleInterval 4") {
    return " DEF Clock TimeSensor { " + sensor + " } DEF Keys " + interpolator +
           " ROUTE Clock.fraction_changed TO Keys.set_fraction ROUTE Keys.value_changed TO " + target + " ";
}

constexpr const char* kSlide = "PositionInterpolator { key [0 1] keyValue [0 0 0, 4 0 0] }";

class VrmlAnimation : public Vrml {
public:
    double xAt(double seconds, std::string_view name = "T") {
        scene.setTime(seconds);
        return worldPoint(name).x;
    }
};

TEST_F(VrmlAnimation, LoopingSensorRepeatsItsCycle) {
    load("DEF T Transform {}" + driving("T.set_translation", kSlide));
    EXPECT_EQ(scene.animation(scene.animations().at(0)).name, "Clock");
    EXPECT_EQ(scene.duration(), 4.0);
    EXPECT_NEAR(xAt(1.0), 1.0, 1e-6);
    EXPECT_NEAR(xAt(7.0), 3.0, 1e-6);
}

TEST_F(VrmlAnimation, SensorFieldsDecideWhetherAndWhenItRuns) {
    constexpr double kStill = 9.0;
    for (const auto& [fields, atFiveSeconds] :
         std::vector<std::pair<std::string, double>>{{"", 4.0},
                                                     {"startTime 3", 2.0},
                                                     {"startTime 974704573.5", kStill},
                                                     {"startTime -1", kStill},
                                                     {"loop TRUE startTime 3", 2.0},
                                                     {"loop TRUE startTime 974704573.5 stopTime 1", 1.0},
                                                     {"loop TRUE stopTime 1", kStill},
                                                     {"loop TRUE enabled FALSE", kStill},
                                                     {"loop TRUE cycleInterval 0", kStill}}) {
        load("DEF T Transform { translation 9 0 0 }" + driving("T.translation", kSlide, "cycleInterval 4 " + fields));
        EXPECT_NEAR(xAt(5.0), atFiveSeconds, 1e-6) << fields;
    }
}

TEST_F(VrmlAnimation, SensorThatWaitsForATouchStaysStill) {
    load("DEF T Transform {} DEF Touch TouchSensor {}" + driving("T.translation", kSlide, "") +
         "ROUTE Touch.touchTime TO Clock.set_startTime");
    EXPECT_THAT(scene.animations(), IsEmpty());
}

TEST_F(VrmlAnimation, KeysHoldOutsideTheirRangeAndJumpWhereTheyRepeat) {
    load("DEF T Transform {}" +
         driving("T.translation",
                 "PositionInterpolator { key [.25 .5 .5 1.5] keyValue [1 0 0, 2 0 0, 10 0 0, 14 0 0] }"));
    EXPECT_NEAR(xAt(0.5), 1.0, 1e-6);
    EXPECT_NEAR(xAt(1.5), 1.5, 1e-6);
    EXPECT_NEAR(xAt(3.0), 11.0, 1e-6);
}

TEST_F(VrmlAnimation, ScalarInterpolatorMayFeedAnother) {
    load("DEF T Transform {} DEF P PositionInterpolator { key [0 .5 1] keyValue [0 0 0, 1 0 0, 5 0 0] }" +
         driving("P.set_fraction", "ScalarInterpolator { key [0 .5 1] keyValue [0 1 0] }") +
         "ROUTE P.value_changed TO T.translation");
    EXPECT_NEAR(xAt(1.0), 1.0, 1e-6);
    EXPECT_NEAR(xAt(2.5), 3.0, 1e-6);
    EXPECT_NEAR(xAt(3.5), 0.5, 1e-6);
}

TEST_F(VrmlAnimation, RotationTakesTheShortWayAboutTheCenter) {
    load("DEF T Transform { center 1 0 0 scale 3 1 1 scaleOrientation 0 0 1 1.5707963 children DEF Tip Group {} }" +
         driving("T.rotation", "OrientationInterpolator { key [0 1] keyValue [0 0 1 0, 0 0 1 4.712389] }"));
    scene.setTime(2.0);
    // (1, 1) is 1 above the center, is stretched to 3, and turns an eighth clockwise.
    EXPECT_TRUE(isNear(worldPoint("Tip", {1, 1, 0}), {1 + 3 * std::sqrt(0.5), 3 * std::sqrt(0.5), 0}));
}

TEST_F(VrmlAnimation, EveryUseOfANodeMovesAndRouteLoopsEnd) {
    load("DEF T Transform { children Shape { geometry Box {} } } Transform { translation 10 0 0 children USE T } DEF U "
         "Transform {}" +
         driving("T.translation", kSlide) +
         "ROUTE T.translation_changed TO U.translation ROUTE U . translation TO T.translation");
    EXPECT_NEAR(xAt(1.0, "U"), 1.0, 1e-6);
    EXPECT_NEAR(scene.bounds().max.x, 12.0, 1e-6);
}

TEST_F(VrmlAnimation, EventsCrossPrototypesBothWaysAndInstancesStayApart) {
    load(R"(PROTO Timer [ field SFTime seconds 1 eventOut SFFloat tick ] {
              TimeSensor { loop TRUE cycleInterval IS seconds fraction_changed IS tick } }
            PROTO Slider [ eventIn SFFloat set_amount ] {
              DEF T Transform {}
              DEF P PositionInterpolator { key [0 1] keyValue [0 0 0, 4 0 0] set_fraction IS set_amount }
              ROUTE P.value_changed TO T.translation }
            DEF Slow Timer { seconds 4 } DEF Fast Timer { seconds 2 } DEF A Slider {} DEF B Slider {} DEF C Slider {}
            ROUTE Slow.tick TO A.set_amount ROUTE Fast.tick TO B.set_amount)");
    EXPECT_NEAR(xAt(1.0, "A"), 1.0, 1e-6);
    EXPECT_NEAR(xAt(1.0, "B"), 2.0, 1e-6);
    EXPECT_EQ(xAt(1.0, "C"), 0.0);
}

TEST_F(VrmlAnimation, ColorsRunThroughHsvAndOnlyInTheirOwnMaterial) {
    load("Shape { geometry Box {} appearance Appearance { material DEF M Material {} } } "
         "Shape { geometry Box {} appearance Appearance { material Material {} } }" +
         driving("M.diffuseColor", "ColorInterpolator { key [0 1] keyValue [1 0 0, 0 0 1] }") +
         driving("M.transparency", "ScalarInterpolator { key [0 1] keyValue [0 .5] }"));
    scene.setTime(2.0);
    EXPECT_TRUE(isNear(material(0).baseColor, {1, 0, 1}));
    EXPECT_NEAR(material(0).baseColor.a, 0.75, 1e-6);
    EXPECT_EQ(material(0).alphaMode, AlphaMode::blend);
    EXPECT_TRUE(isNear(material(1).baseColor, {0.8, 0.8, 0.8}));
}

TEST_F(VrmlAnimation, LightsAndViewpointsMove) {
    load("DEF L SpotLight {} DEF V Viewpoint {}" + driving("V.position", kSlide) +
         driving("L.direction", "PositionInterpolator { key [0 1] keyValue [1 0 0, 0 1 0] }") +
         driving("L.intensity", "ScalarInterpolator { key [0 1] keyValue [0 1] }"));
    EXPECT_NEAR(xAt(1.0, "V"), 1.0, 1e-6);
    EXPECT_TRUE(isNear(worldPoint("L", {0, 0, -1}), glm::normalize(glm::dvec3(3, 1, 0))));
    EXPECT_NEAR(scene.light(scene.find("L"))->intensity, 0.25, 1e-6);
}

TEST_F(VrmlAnimation, PointsAndNormalsMorphTogether) {
    load("Shape { appearance Appearance { material Material {} } geometry IndexedFaceSet { coordIndex [0 1 2] "
         "coord DEF C Coordinate { point [0 0 0, 1 0 0, 0 1 0] } normalPerVertex FALSE normal DEF N Normal { vector 0 "
         "0 1 } } }" +
         driving("C.point",
                 "CoordinateInterpolator { key [0 1] keyValue [0 0 0, 1 0 0, 0 1 0,  0 0 0, 1 0 0, 0 0 -1] }") +
         driving("N.vector", "NormalInterpolator { key [0 1] keyValue [0 0 1, 0 1 0] }"));
    scene.setTime(1.0);
    EXPECT_THAT(scene.morphWeights(shapeNodes().at(0)), ::testing::Pointwise(::testing::FloatEq(), {0.75f, 0.25f}));
    EXPECT_TRUE(isNear(mesh().morphTargets.at(1).positions.at(2), {0, -1, -1}));
    EXPECT_TRUE(isNear(mesh().morphTargets.at(1).normals.at(2), {0, 1, -1}));
}

TEST_F(VrmlAnimation, GeneratedNormalsFollowAMorph) {
    load("Shape { appearance Appearance { material Material {} } geometry IndexedFaceSet { coordIndex [0 1 2] "
         "creaseAngle 1 coord DEF C Coordinate {} } }" +
         driving("C.point",
                 "CoordinateInterpolator { key [0 1] keyValue [0 0 0, 1 0 0, 0 1 0,  0 0 0, 1 0 0, 0 0 -1] }"));
    EXPECT_TRUE(isNear(mesh().normals.at(0) + mesh().morphTargets.at(1).normals.at(0), {0, 1, 0}));
}

TEST_F(VrmlAnimation, RouteOfTheWrongTypeWarns) {
    load("DEF T Transform {}" + driving("T.rotation", kSlide));
    EXPECT_THAT(scene.animations(), IsEmpty());
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("Transform.rotation")));
}

} // namespace
} // namespace gnomon::test
