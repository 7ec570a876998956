#include "gltf/lights_cameras.hpp"

#include "assets/shadow_fields.hpp"
#include "gltf/faults.hpp"

#include <glm/gtc/type_ptr.hpp>
#include <numbers>

namespace gnomon::gltf {
namespace {

FieldValue fieldValueOf(const tinygltf::Value& value) {
    if (value.IsBool()) return value.Get<bool>() ? 1.0 : 0.0;
    if (value.IsNumber()) return value.GetNumberAsDouble();
    std::string words = value.Get<std::string>();
    for (const tinygltf::Value& word : entries(value)) words += (word.IsString() ? word.Get<std::string>() : "?") + ' ';
    return words;
}

/// Applies the `extras` of entry `index` of the list at `path`.
template <class Target>
void applyExtras(const tinygltf::Value& extras, std::span<const ShadowField<Target>> fields, Target& target,
                 std::string_view path, int index, LoadContext& context) {
    if (!extras.IsObject()) return;
    for (const ShadowField<Target>& field : fields) {
        const tinygltf::Value& value = find(extras, field.name);
        if (value.Type() == tinygltf::NULL_TYPE || field.set(target, fieldValueOf(value))) continue;
        warn(context, "{}[{}].extras.{}: must be {}, and is ignored", path, index, field.name, field.expected);
    }
}

} // namespace

int lightIndex(const tinygltf::Node& node) {
    return indexOf(find(node.extensions, "KHR_lights_punctual/light"));
}

Light lightOf(const tinygltf::Model& model, int node, int parent, LoadContext& context) {
    const int index = lightIndex(entry(model.nodes, node));
    const tinygltf::Light& stated = entry(model.lights, index);
    Light light{.intensity = float(stated.intensity),
                .range = float(stated.range),
                .innerCone = float(stated.spot.innerConeAngle),
                .outerCone = float(stated.spot.outerConeAngle)};
    if (stated.type == "directional") light.type = LightType::sun;
    if (stated.type == "spot") light.type = LightType::spot;
    if (!stated.color.empty()) light.color = glm::make_vec3(stated.color.data());

    const auto fields = lightShadowFields();
    applyExtras(stated.extras, fields, light.shadow, "extensions.KHR_lights_punctual.lights", index, context);
    // Older versions of Blender put the light on a helper below the node that has the object's properties.
    if (parent >= 0 && entry(model.nodes, node).name.ends_with("_Orientation")) {
        applyExtras(entry(model.nodes, parent).extras, fields, light.shadow, "nodes", parent, context);
    }
    applyExtras(entry(model.nodes, node).extras, fields, light.shadow, "nodes", node, context);
    return light;
}

Camera cameraOf(const tinygltf::Model& model, int index, LoadContext& context) {
    const tinygltf::Camera& stated = entry(model.cameras, index);
    if (stated.type == "orthographic") {
        const tinygltf::OrthographicCamera& box = stated.orthographic;
        Camera camera{.orthographic = true, .near = box.znear, .far = box.zfar};
        if (float(box.ymag) == 0.0f) {
            warn(context, "cameras[{}].orthographic.ymag: is missing or 0; using {}", index, camera.halfHeight);
        } else {
            camera.halfHeight = std::abs(box.ymag);
            camera.aspect = std::abs(box.xmag / box.ymag);
        }
        return camera;
    }
    const tinygltf::PerspectiveCamera& lens = stated.perspective;
    Camera camera{.aspect = lens.aspectRatio, .near = lens.znear, .far = lens.zfar};
    if (lens.yfov > 0.0 && lens.yfov < std::numbers::pi) {
        camera.yfov = lens.yfov;
    } else {
        warn(context, "cameras[{}].perspective.yfov: must be between 0 and pi radians; using {}", index, camera.yfov);
    }
    return camera;
}

NodeFlags flagsOf(const tinygltf::Model& model, int node, LoadContext& context) {
    const tinygltf::Node& stated = entry(model.nodes, node);
    const tinygltf::Value& visible = find(stated.extensions, "KHR_node_visibility/visible");
    NodeFlags flags{.visible = !visible.IsBool() || visible.Get<bool>()};
    const auto fields = nodeShadowFields();
    if (stated.mesh >= 0)
        applyExtras(entry(model.meshes, stated.mesh).extras, fields, flags, "meshes", stated.mesh, context);
    applyExtras(stated.extras, fields, flags, "nodes", node, context);
    // On a lamp's node, castShadows speaks of the lamp and not of the shapes below it.
    if (stated.mesh < 0 && lightIndex(stated) >= 0) flags.castShadows = true;
    return flags;
}

} // namespace gnomon::gltf
