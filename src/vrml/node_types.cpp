#include "vrml/node_types.hpp"

#include "assets/shadow_fields.hpp"

#include <deque>
#include <unordered_map>

namespace gnomon::vrml {
namespace {

/// Built-in types. Fields are declared as "type name default"; a star marks one that an interpolator can drive.
class TypeTable {
public:
    NodeType& add(std::string_view name, Kind kind, std::string declarations) {
        Entry& entry = entries_[name];
        entry.type = {name, kind};
        entry.defaults.type = &entry.type;
        Lexer lexer({&sources_.emplace_back(Source{"built-in", std::move(declarations)}), 0});
        while (!lexer.atEnd()) {
            const Access access = lexer.accept('*') ? Access::exposedField : Access::field;
            const FieldType type = fieldType(lexer.word("a field type")).value();
            const std::string_view field = lexer.word("a field name");
            const Value initial = type.syntax == Syntax::node ? Value{Nodes{}} : readValue(lexer, type);
            entry.type.fields.push_back({field, type, access, initial});
        }
        return entry.type;
    }

    [[nodiscard]] const Node* defaults(std::string_view name) const {
        const auto found = entries_.find(name);
        return found == entries_.end() ? nullptr : &found->second.defaults;
    }

private:
    struct Entry {
        NodeType type;
        Node defaults;
    };
    std::deque<Source> sources_;
    std::unordered_map<std::string_view, Entry> entries_;
};

template <class Target> void addShadowFields(NodeType& type, std::span<const ShadowField<Target>> fields) {
    for (const ShadowField<Target>& field : fields) {
        FieldType written;
        if (field.kind == FieldKind::boolean) written.syntax = Syntax::boolean;
        if (field.kind == FieldKind::integer) written.syntax = Syntax::integer;
        if (field.kind == FieldKind::word || field.kind == FieldKind::words) written.syntax = Syntax::string;
        written.many = field.kind == FieldKind::words;
        type.fields.push_back({field.name, written});
    }
}

void addGroups(TypeTable& table) {
    const auto add = [&](std::string_view name, Kind kind, const std::string& fields) {
        addShadowFields(table.add(name, kind, fields + " SFVec3f bboxCenter 0 0 0 SFVec3f bboxSize -1 -1 -1"),
                        nodeShadowFields());
    };
    add("Group", Kind::group, "MFNode children");
    add("Anchor", Kind::group, R"(MFNode children SFString description "" MFString parameter [] MFString url [])");
    add("Collision", Kind::group, "MFNode children SFBool collide TRUE SFNode proxy");
    add("Transform", Kind::transform,
        "MFNode children *SFVec3f translation 0 0 0 *SFRotation rotation 0 0 1 0 *SFVec3f scale 1 1 1 "
        "*SFVec3f center 0 0 0 *SFRotation scaleOrientation 0 0 1 0");
    add("MatrixTransform", Kind::matrixTransform, "MFNode children SFMatrix4f matrix 1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1");
    add("Switch", Kind::switchGroup, "MFNode choice MFNode children SFInt32 whichChoice -1");
    add("LOD", Kind::lod, "MFNode level MFNode children SFVec3f center 0 0 0 MFFloat range []");
    add("Billboard", Kind::billboard, "MFNode children SFVec3f axisOfRotation 0 1 0");
    add("Inline", Kind::inlineFile, "MFString url [] MFNode children");
    add("Shape", Kind::shape, "SFNode appearance SFNode geometry");
}

void addGeometry(TypeTable& table) {
    const std::string surface = " SFBool ccw TRUE SFBool solid TRUE SFFloat creaseAngle 0";
    const std::string colors = " SFNode color SFBool colorPerVertex TRUE";
    const std::string shaded = surface + colors + " SFNode normal SFBool normalPerVertex TRUE SFNode texCoord";
    const std::string indexed = " SFNode coord MFInt32 coordIndex [] MFInt32 colorIndex []";
    table.add("Box", Kind::box, "SFVec3f size 2 2 2 SFBool solid TRUE");
    table.add("Sphere", Kind::sphere, "SFFloat radius 1 SFBool solid TRUE");
    table.add("Cone", Kind::cone,
              "SFFloat bottomRadius 1 SFFloat height 2 SFBool side TRUE SFBool bottom TRUE SFBool solid TRUE");
    table.add(
        "Cylinder", Kind::cylinder,
        "SFFloat radius 1 SFFloat height 2 SFBool side TRUE SFBool bottom TRUE SFBool top TRUE SFBool solid TRUE");
    table.add("IndexedFaceSet", Kind::faceSet,
              "SFBool convex TRUE MFInt32 normalIndex [] MFInt32 texCoordIndex []" + indexed + shaded);
    table.add("IndexedLineSet", Kind::lineSet, indexed + colors);
    table.add("PointSet", Kind::pointSet, "SFNode coord SFNode color");
    table.add("ElevationGrid", Kind::elevationGrid,
              "MFFloat height [] SFInt32 xDimension 0 SFInt32 zDimension 0 SFFloat xSpacing 1 SFFloat zSpacing 1" +
                  shaded);
    table.add("Extrusion", Kind::extrusion,
              "MFVec2f crossSection [1 1, 1 -1, -1 -1, -1 1, 1 1] MFVec3f spine [0 0 0, 0 1 0] MFVec2f scale 1 1 "
              "MFRotation orientation 0 0 1 0 SFBool beginCap TRUE SFBool endCap TRUE SFBool convex TRUE" +
                  surface);
    table.add("Text", Kind::text,
              "MFString string [] SFNode fontStyle MFFloat length [] SFFloat maxExtent 0 SFBool solid FALSE");
    table.add(
        "FontStyle", Kind::data,
        R"(MFString family "SERIF" SFString style "PLAIN" MFString justify "BEGIN" SFString language "" )"
        "SFFloat size 1 SFFloat spacing 1 SFBool horizontal TRUE SFBool leftToRight TRUE SFBool topToBottom TRUE");
    table.add("Coordinate", Kind::data, "*MFVec3f point []");
    table.add("Normal", Kind::data, "*MFVec3f vector []");
    table.add("Color", Kind::data, "MFColor color []");
    table.add("TextureCoordinate", Kind::data, "MFVec2f point []");
}

void addAppearance(TypeTable& table) {
    const std::string repeats = " SFBool repeatS TRUE SFBool repeatT TRUE";
    // `modulate` is for what is translated from VRML 1.0.
    table.add("Appearance", Kind::data, "SFNode material SFNode texture SFNode textureTransform SFBool modulate FALSE");
    table.add("Material", Kind::data,
              "*SFColor diffuseColor .8 .8 .8 *SFColor specularColor 0 0 0 *SFColor emissiveColor 0 0 0 "
              "*SFFloat ambientIntensity .2 *SFFloat shininess .2 *SFFloat transparency 0");
    table.add("ImageTexture", Kind::imageTexture, "MFString url []" + repeats);
    table.add("PixelTexture", Kind::pixelTexture, "SFImage image 0 0 0" + repeats);
    table.add("TextureTransform", Kind::data,
              "SFVec2f center 0 0 *SFFloat rotation 0 SFVec2f scale 1 1 SFVec2f translation 0 0");
}

void addLights(TypeTable& table) {
    const auto add = [&](std::string_view name, Kind kind, const std::string& fields) {
        const std::string common =
            " SFBool on TRUE *SFColor color 1 1 1 *SFFloat intensity 1 *SFFloat ambientIntensity 0";
        addShadowFields(table.add(name, kind, fields + common), lightShadowFields());
    };
    const std::string lamp = " *SFVec3f location 0 0 0 *SFFloat radius 100 SFVec3f attenuation 1 0 0";
    add("DirectionalLight", Kind::directionalLight, "*SFVec3f direction 0 0 -1 SFBool global FALSE");
    add("PointLight", Kind::pointLight, lamp);
    add("SpotLight", Kind::spotLight,
        "*SFVec3f direction 0 0 -1 *SFFloat beamWidth 1.570796 *SFFloat cutOffAngle .785398" + lamp);
}

void addBindables(TypeTable& table) {
    const std::string view =
        R"( *SFVec3f position 0 0 10 *SFRotation orientation 0 0 1 0 SFString description "" SFBool jump TRUE)";
    table.add("Viewpoint", Kind::viewpoint, "*SFFloat fieldOfView .785398 SFVec3f centerOfRotation 0 0 0" + view);
    table.add("OrthoViewpoint", Kind::orthoViewpoint, "MFFloat fieldOfView [-1 -1 1 1]" + view);
    table.add("NavigationInfo", Kind::navigationInfo,
              "SFBool headlight TRUE SFFloat visibilityLimit 0 MFFloat avatarSize [] SFFloat speed 1 MFString type []");
    table.add("Background", Kind::background,
              "MFColor skyColor 0 0 0 MFFloat skyAngle [] MFColor groundColor [] MFFloat groundAngle [] "
              "MFString rightUrl [] MFString leftUrl [] MFString topUrl [] MFString bottomUrl [] "
              "MFString backUrl [] MFString frontUrl []");
    table.add("Fog", Kind::fog, R"(SFColor color 1 1 1 SFString fogType "LINEAR" SFFloat visibilityRange 0)");
    table.add("WorldInfo", Kind::data, R"(MFString info [] SFString title "")");
}

void addAnimation(TypeTable& table) {
    table.add("TimeSensor", Kind::timeSensor,
              "SFTime cycleInterval 1 SFBool enabled TRUE SFBool loop FALSE SFTime startTime 0 SFTime stopTime 0");
    table.add("ColorInterpolator", Kind::interpolator, "MFFloat key [] MFColor keyValue []");
    table.add("CoordinateInterpolator", Kind::interpolator, "MFFloat key [] MFVec3f keyValue []");
    table.add("NormalInterpolator", Kind::interpolator, "MFFloat key [] MFVec3f keyValue []");
    table.add("OrientationInterpolator", Kind::interpolator, "MFFloat key [] MFRotation keyValue []");
    table.add("PositionInterpolator", Kind::interpolator, "MFFloat key [] MFVec3f keyValue []");
    table.add("ScalarInterpolator", Kind::interpolator, "MFFloat key [] MFFloat keyValue []");
}

TypeTable vrml97Types() {
    TypeTable table;
    for (const auto addSome : {addGroups, addGeometry, addAppearance, addLights, addBindables, addAnimation}) {
        addSome(table);
    }
    return table;
}

// These are translated by name, so their kinds only tell groups and shapes from the rest.
TypeTable vrml1Types() {
    TypeTable table;
    const auto group = [&](std::string_view name, const std::string& fields) {
        table.add(name, Kind::group, fields + " MFNode children");
    };
    group("Separator", "SFWord renderCulling AUTO");
    group("Group", "");
    group("TransformSeparator", "");
    group("Switch", "SFInt32 whichChild -1");
    group("LOD", "MFFloat range [] SFVec3f center 0 0 0");
    group("WWWAnchor", R"(SFWord name "" SFWord description "" SFWord map NONE)");

    const std::string indices =
        "MFInt32 coordIndex 0 MFInt32 materialIndex -1 MFInt32 normalIndex -1 MFInt32 textureCoordIndex -1";
    table.add("Cube", Kind::shape, "SFFloat width 2 SFFloat height 2 SFFloat depth 2");
    table.add("Sphere", Kind::shape, "SFFloat radius 1");
    table.add("Cone", Kind::shape, "SFWord parts ALL SFFloat bottomRadius 1 SFFloat height 2");
    table.add("Cylinder", Kind::shape, "SFWord parts ALL SFFloat radius 1 SFFloat height 2");
    table.add("IndexedFaceSet", Kind::shape, indices);
    table.add("IndexedLineSet", Kind::shape, indices);
    table.add("PointSet", Kind::shape, "SFInt32 startIndex 0 SFInt32 numPoints -1");
    table.add("AsciiText", Kind::shape, "MFWord string [] SFFloat spacing 1 SFWord justification LEFT MFFloat width 0");

    const auto add = [&](std::string_view name, const std::string& fields) { table.add(name, Kind::data, fields); };
    add("Transform", "SFVec3f translation 0 0 0 SFRotation rotation 0 0 1 0 SFVec3f scaleFactor 1 1 1 "
                     "SFRotation scaleOrientation 0 0 1 0 SFVec3f center 0 0 0");
    add("Translation", "SFVec3f translation 0 0 0");
    add("Rotation", "SFRotation rotation 0 0 1 0");
    add("Scale", "SFVec3f scaleFactor 1 1 1");
    add("MatrixTransform", "SFMatrix4f matrix 1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1");
    add("Coordinate3", "MFVec3f point []");
    add("Normal", "MFVec3f vector []");
    add("TextureCoordinate2", "MFVec2f point []");
    add("NormalBinding", "SFWord value DEFAULT");
    add("MaterialBinding", "SFWord value OVERALL");
    add("Material", "MFColor ambientColor .2 .2 .2 MFColor diffuseColor .8 .8 .8 MFColor specularColor 0 0 0 "
                    "MFColor emissiveColor 0 0 0 MFFloat shininess .2 MFFloat transparency 0");
    add("Texture2", R"(SFWord filename "" SFImage image 0 0 0 SFWord wrapS REPEAT SFWord wrapT REPEAT)");
    add("Texture2Transform", "SFVec2f translation 0 0 SFFloat rotation 0 SFVec2f scaleFactor 1 1 SFVec2f center 0 0");
    add("ShapeHints", "SFWord vertexOrdering UNKNOWN_ORDERING SFWord shapeType UNKNOWN_SHAPE_TYPE "
                      "SFWord faceType CONVEX SFFloat creaseAngle .5");
    add("FontStyle", "SFFloat size 10 SFWord family SERIF SFWord style NONE");
    add("Info", R"(SFWord string "")");
    add("WWWInline", R"(SFWord name "" SFVec3f bboxSize 0 0 0 SFVec3f bboxCenter 0 0 0)");

    const std::string light = " SFBool on TRUE SFFloat intensity 1 SFColor color 1 1 1";
    add("DirectionalLight", "SFVec3f direction 0 0 -1" + light);
    add("PointLight", "SFVec3f location 0 0 1" + light);
    add("SpotLight",
        "SFVec3f location 0 0 1 SFVec3f direction 0 0 -1 SFFloat dropOffRate 0 SFFloat cutOffAngle .785398" + light);
    const std::string camera = " SFVec3f position 0 0 1 SFRotation orientation 0 0 1 0 SFFloat focalDistance 5 "
                               "SFFloat nearDistance 0 SFFloat farDistance 0";
    add("PerspectiveCamera", "SFFloat heightAngle .785398" + camera);
    add("OrthographicCamera", "SFFloat height 2" + camera);
    return table;
}

const TypeTable& typesOf(Dialect dialect) {
    static const TypeTable kVrml97 = vrml97Types();
    if (dialect == Dialect::vrml97) return kVrml97;
    static const TypeTable kVrml1 = vrml1Types();
    return kVrml1;
}

} // namespace

const NodeType* builtInType(Dialect dialect, std::string_view name) {
    const Node* defaults = typesOf(dialect).defaults(name);
    return defaults == nullptr ? nullptr : defaults->type;
}

const NodeType& skippedType() {
    static const NodeType kSkipped;
    return kSkipped;
}

const Node& defaultNode(std::string_view typeName, Dialect dialect) {
    return *typesOf(dialect).defaults(typeName);
}

} // namespace gnomon::vrml
