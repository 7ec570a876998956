#include "gltf/schema.hpp"

#include "assets/shadow_fields.hpp"
#include "gltf/material_fields.hpp"

#include <algorithm>

namespace gnomon::gltf {
namespace {

/// A place in the schema. Paths run from it, with "/" between keys.
class Place {
public:
    Place(std::vector<Rule>& rules, std::size_t rule) : rules_(&rules), rule_(rule) {}

    Place at(std::string_view path) {
        const std::size_t slash = path.find('/');
        const Place next = child(path.substr(0, slash));
        return slash == std::string_view::npos ? next : Place(next).at(path.substr(slash + 1));
    }
    Place add(std::string_view path, Kind kind) { return at(path).set(&Rule::kind, kind); }
    void add(std::initializer_list<std::string_view> paths, Kind kind) {
        for (const std::string_view path : paths) add(path, kind);
    }
    Place index(std::string_view path, const Place& entries) {
        return add(path, Kind::index).set(&Rule::target, entries.rule_);
    }
    void numbers(std::string_view path, std::size_t length) {
        at(path).set(&Rule::length, length).add("#", Kind::number).counted(std::nullopt);
    }
    /// Each entry of a list of things that have names.
    Place named(std::string_view list) {
        Place entry = at(list).at("#");
        entry.add("name", Kind::anything);
        return entry;
    }

    Place required() { return set(&Rule::required, true); }
    Place aside() { return set(&Rule::aside, true); }
    Place orElse(std::string_view json) { return set(&Rule::fallback, json); }
    Place oneOf(std::string_view choices) { return set(&Rule::choices, choices); }
    Place counted(std::optional<Limit> limit) { return set(&Rule::limit, limit); }
    /// It takes the memory of this many nodes.
    Place weighing(std::size_t nodes) { return set(&Rule::weight, nodes); }

private:
    template <class Value> Place set(Value Rule::* member, Value value) {
        (*rules_)[rule_].*member = value;
        return *this;
    }

    Place child(std::string_view key) {
        for (const std::size_t known : (*rules_)[rule_].children) {
            if ((*rules_)[known].key == key) return {*rules_, known};
        }
        if (key == "#" && (*rules_)[rule_].kind == Kind::object) set(&Rule::kind, Kind::list);
        (*rules_)[rule_].children.push_back(rules_->size());
        rules_->push_back({.key = std::string(key), .limit = key == "#" ? std::optional(Limit::nodes) : std::nullopt});
        return {*rules_, rules_->size() - 1};
    }

    std::vector<Rule>* rules_;
    std::size_t rule_;
};

/// The entries of the document's lists.
struct Lists {
    Place root;
    Place buffer = root.at("buffers").aside().at("#");
    Place view = root.at("bufferViews/#");
    Place accessor = root.at("accessors/#");
    Place image = root.at("images").aside().at("#");
    Place sampler = root.at("samplers/#");
    Place texture = root.at("textures/#");
    Place material = root.named("materials").weighing(8);
    Place mesh = root.named("meshes");
    Place skin = root.at("skins/#");
    Place camera = root.named("cameras").weighing(2);
    Place light = root.named("extensions/KHR_lights_punctual/lights").counted(Limit::lights);
    Place variant = root.named("extensions/KHR_materials_variants/variants");
    Place node = root.named("nodes");
    Place scene = root.named("scenes");
    Place animation = root.named("animations");
};

void describeExtras(Place owner, const auto& fields) {
    Place extras = owner.add("extras", Kind::anything);
    for (const auto& field : fields) extras.add(field.name, Kind::anything).add("#", Kind::anything);
}

void describeData(Lists& all) {
    all.buffer.add("uri", Kind::uri);
    all.buffer.add("byteLength", Kind::integer).required();

    Place packed = all.view.at("extensions/EXT_meshopt_compression");
    for (Place range : {all.view, packed}) {
        range.index("buffer", all.buffer).required();
        range.add("byteOffset", Kind::integer);
        range.add("byteLength", Kind::integer).required();
    }
    all.view.add("byteStride", Kind::integer).aside(); // tinygltf refuses the odd strides of real exporters.
    packed.add("byteStride", Kind::integer).required();
    packed.add("count", Kind::integer).required();
    packed.add("mode", Kind::text).oneOf("ATTRIBUTES, TRIANGLES, INDICES").required();
    packed.add("filter", Kind::text).oneOf("NONE, OCTAHEDRAL, QUATERNION, EXPONENTIAL");

    all.accessor.index("bufferView", all.view);
    all.accessor.add("byteOffset", Kind::integer);
    all.accessor.add("componentType", Kind::integer).oneOf("5120, 5121, 5122, 5123, 5124, 5125, 5126").required();
    all.accessor.add("normalized", Kind::boolean);
    all.accessor.add("count", Kind::integer).required();
    all.accessor.add("type", Kind::text).oneOf("SCALAR, VEC2, VEC3, VEC4, MAT2, MAT3, MAT4").required();
    all.accessor.add("sparse/count", Kind::integer).required();
    for (Place part : {all.accessor.at("sparse/indices"), all.accessor.at("sparse/values")}) {
        part.required().index("bufferView", all.view).required();
        part.add("byteOffset", Kind::integer);
    }
    all.accessor.add("sparse/indices/componentType", Kind::integer).oneOf("5121, 5123, 5125").required();
}

void describeTextures(Lists& all) {
    all.image.add("uri", Kind::uri);
    all.image.index("bufferView", all.view).orElse("-1"); // tinygltf drops an empty object from a list.
    all.sampler.add({"magFilter", "minFilter", "wrapS", "wrapT"}, Kind::integer);
    all.texture.index("sampler", all.sampler);
    all.texture.index("source", all.image);
    all.texture.index("extensions/EXT_texture_webp/source", all.image);
    all.texture.index("extensions/KHR_texture_basisu/source", all.image);
    for (const TextureField& field : kTextureFields) {
        Place info = all.material.at(field.path);
        info.index("index", all.texture);
        info.add("texCoord", Kind::integer);
        info.add({"scale", "strength"}, Kind::number);
        Place transform = info.at("extensions/KHR_texture_transform");
        transform.numbers("offset", 2);
        transform.numbers("scale", 2);
        transform.add("rotation", Kind::number);
        transform.add("texCoord", Kind::integer);
    }
}

void describeMaterials(Lists& all) {
    all.material.numbers("pbrMetallicRoughness/baseColorFactor", 4);
    all.material.at("pbrMetallicRoughness").add({"metallicFactor", "roughnessFactor"}, Kind::number);
    all.material.numbers("emissiveFactor", 3);
    all.material.add("alphaMode", Kind::text).oneOf("OPAQUE, MASK, BLEND");
    all.material.add("alphaCutoff", Kind::number);
    all.material.add("doubleSided", Kind::boolean);
    Place extensions = all.material.at("extensions");
    for (const auto& factor : kExtensionNumbers) extensions.add(factor.path, Kind::number);
    for (const auto& factor : kExtensionColors) extensions.numbers(factor.path, 3);
    extensions.at("KHR_materials_unlit");
    Place glossy = extensions.at("KHR_materials_pbrSpecularGlossiness");
    glossy.numbers("diffuseFactor", 4);
    glossy.numbers("specularFactor", 3);
    glossy.add("glossinessFactor", Kind::number).orElse("1");
    all.variant.at("name").orElse("\"\"");
}

void describeMeshes(Lists& all) {
    all.mesh.add("weights/#", Kind::number);
    describeExtras(all.mesh, nodeShadowFields());
    Place primitive = all.mesh.at("primitives/#");
    primitive.at("attributes").orElse("{}").index("*", all.accessor);
    primitive.index("indices", all.accessor).aside(); // tinygltf refuses those of Draco, which have no bufferView.
    primitive.index("material", all.material);
    primitive.add("mode", Kind::integer).oneOf("0, 1, 2, 3, 4, 5, 6");
    primitive.index("targets/#/*", all.accessor);
    Place draco = primitive.at("extensions/KHR_draco_mesh_compression");
    draco.index("bufferView", all.view).required();
    draco.at("attributes").required().add("*", Kind::integer);
    Place mapping = primitive.at("extensions/KHR_materials_variants/mappings/#");
    mapping.index("material", all.material).required();
    mapping.index("variants/#", all.variant);
    all.skin.index("inverseBindMatrices", all.accessor);
    all.skin.at("joints").required().index("#", all.node);
}

void describeLightsAndCameras(Lists& all) {
    all.light.add("type", Kind::text).oneOf("directional, spot, point").required();
    all.light.numbers("color", 3);
    all.light.add({"intensity", "range"}, Kind::number);
    all.light.at("spot").orElse("{}").add({"innerConeAngle", "outerConeAngle"}, Kind::number);
    describeExtras(all.light, lightShadowFields());

    all.camera.add("type", Kind::text).oneOf("perspective, orthographic").required();
    Place perspective = all.camera.at("perspective").orElse(R"({"yfov":0,"znear":0})");
    Place orthographic = all.camera.at("orthographic").orElse(R"({"xmag":0,"ymag":0,"znear":0,"zfar":0})");
    for (const char* key : {"yfov", "aspectRatio", "znear", "zfar"}) perspective.add(key, Kind::number).orElse("0");
    for (const char* key : {"xmag", "ymag", "znear", "zfar"}) orthographic.add(key, Kind::number).orElse("0");
}

void describeNodes(Lists& all) {
    all.node.index("mesh", all.mesh);
    all.node.index("children/#", all.node);
    all.node.numbers("translation", 3);
    all.node.numbers("rotation", 4);
    all.node.numbers("scale", 3);
    all.node.numbers("matrix", 16);
    all.node.index("camera", all.camera);
    all.node.index("skin", all.skin);
    all.node.add("weights/#", Kind::number);
    all.node.index("extensions/KHR_lights_punctual/light", all.light).counted(Limit::lights);
    all.node.add("extensions/KHR_node_visibility/visible", Kind::boolean);
    all.node.index("extensions/EXT_mesh_gpu_instancing/attributes/*", all.accessor);
    describeExtras(all.node, nodeShadowFields());
    describeExtras(all.node, lightShadowFields());
    all.scene.index("nodes/#", all.node);
    all.root.index("scene", all.scene);
}

void describeAnimations(Lists& all) {
    Place channel = all.animation.at("channels/#");
    channel.add("sampler", Kind::integer).required();
    Place target = channel.at("target").required();
    target.index("node", all.node).orElse("-1"); // tinygltf drops a channel without one, as a pointer's is.
    target.add("path", Kind::text).required();
    target.add("extensions/KHR_animation_pointer/pointer", Kind::text).required();
    Place sampler = all.animation.at("samplers/#");
    sampler.index("input", all.accessor).required();
    sampler.index("output", all.accessor).required();
    sampler.add("interpolation", Kind::text).oneOf("LINEAR, STEP, CUBICSPLINE");
}

std::vector<Rule> describeGltf() {
    std::vector<Rule> rules(1);
    Lists all{Place(rules, 0)};
    all.root.at("asset").required().add("version", Kind::text).required();
    all.root.add({"asset/minVersion", "extensionsUsed/#", "extensionsRequired/#"}, Kind::text);
    describeData(all);
    describeTextures(all);
    describeMaterials(all);
    describeMeshes(all);
    describeLightsAndCameras(all);
    describeNodes(all);
    describeAnimations(all);
    return rules;
}

} // namespace

const std::vector<Rule>& schema() {
    static const std::vector<Rule> kRules = describeGltf();
    return kRules;
}

} // namespace gnomon::gltf
