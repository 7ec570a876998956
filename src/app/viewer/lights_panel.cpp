#include "app/viewer/panels.hpp"
#include "app/viewer/widgets.hpp"

#include <array>
#include <glm/gtc/color_space.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <spdlog/fmt/fmt.h>

namespace gnomon::app {
namespace {

constexpr std::array kSliceSides{0, 64, 128, 256, 512, 1024, 2048, 4096};

/// For a quantity of any scale: it changes in proportion to itself, starting from 0 by `least`.
void dragAmount(const std::string& id, float& value, float least, const char* format) {
    ImGui::DragFloat(id.c_str(), &value, std::max(0.01f * value, least), 0.0f, 1e30f, format,
                     ImGuiSliderFlags_NoRoundToFormat | ImGuiSliderFlags_AlwaysClamp);
}

void slide(const std::string& id, float& value, float least, float most) {
    ImGui::SliderFloat(id.c_str(), &value, least, most, "%.2f", ImGuiSliderFlags_AlwaysClamp);
}

std::optional<std::size_t> chooseAmong(const std::string& id, std::size_t present,
                                       const std::vector<std::string>& names) {
    return dropDown(id, names.at(present), names.size(), [&](std::size_t index) { return names[index]; });
}

void layOutShine(Light& light) {
    ImVec4 color = swatchOf(light);
    if (ImGui::ColorEdit3(labelled("Colour").c_str(), &color.x, ImGuiColorEditFlags_DisplayHex)) {
        const glm::vec3 shown(color.x, color.y, color.z);
        light.color = light.vrml ? shown : glm::convertSRGBToLinear(shown);
    }
    const char* physical = light.type == LightType::sun ? "%.4g lux" : "%.4g cd";
    dragAmount(labelled("Intensity"), light.intensity, 1e-4f, light.vrml ? "%.4g" : physical);
    if (light.type == LightType::sun) return;
    dragAmount(labelled("Range"), light.range, 0.02f, light.range > 0.0f ? "%.4g m" : "no limit");
    if (light.type != LightType::spot) return;
    // SliderAngle writes back even when it is left alone, and degrees do not round-trip.
    for (const auto& [label, cone] : {std::pair{"Inner cone", &light.innerCone}, {"Outer cone", &light.outerCone}}) {
        if (float angle = *cone; ImGui::SliderAngle(labelled(label).c_str(), &angle, 0.0f, 90.0f)) *cone = angle;
    }
}

void aimNode(Workspace& workspace, NodeId node, const glm::dvec3& direction) {
    Scene& scene = workspace.scene;
    Transform placed = scene.transform(node);
    const glm::dmat3 parentFromWorld = glm::inverse(glm::dmat3(scene.worldMatrix(scene.parent(node))));
    placed.rotation = lookAt(glm::dvec3(0.0), parentFromWorld * direction * glm::sign(placed.scale.z)).rotation;
    workspace.edit([&] { scene.setTransform(node, placed); });
}

void layOutPlace(Workspace& workspace, NodeId node, LightType type) {
    const glm::dmat4 world = workspace.scene.worldMatrix(node);
    glm::dvec3 position = world[3];
    const auto speed = float(0.002 * std::abs(workspace.navigator.viewport().depthOf(position)));
    if (type != LightType::sun && ImGui::DragScalarN(labelled("Position", "Or drag the ring in the picture.").c_str(),
                                                     ImGuiDataType_Double, glm::value_ptr(position), 3, speed, nullptr,
                                                     nullptr, "%.2f", ImGuiSliderFlags_NoRoundToFormat)) {
        moveNode(workspace, node, position);
    }
    if (type == LightType::point) return;

    // Where the light comes from, as --azimuth and --elevation measure it.
    const glm::dvec3 up = workspace.navigator.up();
    const glm::dvec3 right(1.0, 0.0, 0.0);
    const glm::dvec3 front = glm::cross(right, up);
    const glm::dvec3 back = world[2];
    const glm::dvec2 level(glm::dot(back, right), glm::dot(back, front));
    glm::vec2 angles(std::atan2(level.x, level.y), std::atan2(glm::dot(back, up), glm::length(level)));
    bool turned = ImGui::SliderAngle(labelled("Azimuth").c_str(), &angles.x, -180.0f, 180.0f);
    turned |= ImGui::SliderAngle(labelled("Elevation").c_str(), &angles.y, -89.0f, 89.0f);
    if (!turned) return;
    const glm::dvec2 sine = glm::sin(glm::dvec2(angles));
    const glm::dvec2 cosine = glm::cos(glm::dvec2(angles));
    aimNode(workspace, node, -(cosine.y * (sine.x * right + cosine.x * front) + sine.y * up));
}

void layOutShadow(ShadowOptions& shadow, LightType type) {
    const std::size_t mark = shadow.cast ? 1 + std::size_t(*shadow.cast) : 0;
    if (const auto chosen = chooseAmong(labelled("Casts"), mark, {"as the settings say", "no", "yes"})) {
        shadow.cast = *chosen == 0 ? std::nullopt : std::optional(*chosen == 2);
    }
    slide(labelled("Strength"), shadow.strength, 0.0f, 1.0f);
    const char* unit = type == LightType::sun ? "%.3g rad" : "%.3g m";
    dragAmount(labelled("Light size", "The radius that soft shadows follow."), shadow.lightSize, 2e-4f,
               shadow.lightSize > 0.0f ? unit : "auto");
    const auto side = [](int texels) { return texels == 0 ? "auto" : std::to_string(texels); };
    if (const auto chosen = dropDown(labelled("Resolution"), side(shadow.resolution), kSliceSides.size(),
                                     [&](std::size_t index) { return side(kSliceSides.at(index)); })) {
        shadow.resolution = kSliceSides.at(*chosen);
    }
}

void layOutShadowTuning(ShadowOptions& shadow) {
    slide(labelled("Bias", "Extra depth bias, in texels."), shadow.bias, 0.0f, 8.0f);
    slide(labelled("Slope bias", "Texels for each unit of the receiver's slope."), shadow.slopeScaleBias, 0.0f, 8.0f);
    slide(labelled("Mip bias", "+1 halves the resolution, -1 doubles it."), shadow.mipBias, -4.0f, 4.0f);
    ImGui::SliderInt(labelled("Resolution quality", "1 lets a slice be twice as wide.").c_str(),
                     &shadow.resolutionQuality, 0, 1);
    dragAmount(labelled("Visible range", "From the camera, to where the shadow has faded."), shadow.maxVisibleRange,
               0.1f, shadow.maxVisibleRange > 0.0f ? "%.4g m" : "no limit");
    if (const auto chosen =
            chooseAmong(labelled("Rate"), std::size_t(shadow.rate), {"adaptive", "high", "every frame"})) {
        shadow.rate = ShadowRate(*chosen);
    }
    ImGui::Checkbox(labelled("Back faces only").c_str(), &shadow.backFaces);
    ImGui::Checkbox(labelled("Adaptive mip").c_str(), &shadow.adaptiveMip);
    ImGui::Checkbox(labelled("Static cache").c_str(), &shadow.staticCache);
}

void storeLight(Workspace& workspace, NodeId node, const Light& light) {
    if (light != *workspace.scene.light(node)) workspace.edit([&] { workspace.scene.setLight(node, light); });
}

void layOutLight(Workspace& workspace, NodeId node) {
    Light light = *workspace.scene.light(node);
    heading(nodeLabel(workspace.scene, node).c_str());
    layOutShine(light);
    layOutPlace(workspace, node, light.type);
    heading("Its shadow");
    layOutShadow(light.shadow, light.type);
    if (ImGui::CollapsingHeader("Advanced")) layOutShadowTuning(light.shadow);
    storeLight(workspace, node, light);
}

void layOutLightRow(Workspace& workspace, NodeId node) {
    Light light = *workspace.scene.light(node);
    ImGui::PushStyleColor(ImGuiCol_CheckMark, swatchOf(light));
    ImGui::Checkbox("##on", &light.enabled);
    ImGui::PopStyleColor();
    storeLight(workspace, node, light);
    ImGui::SameLine();
    if (listItem(nodeLabel(workspace.scene, node), node == workspace.selection)) workspace.selection = node;
}

} // namespace

void moveNode(Workspace& workspace, NodeId node, const glm::dvec3& position) {
    Scene& scene = workspace.scene;
    Transform placed = scene.transform(node);
    placed.translation = glm::inverse(scene.worldMatrix(scene.parent(node))) * glm::dvec4(position, 1.0);
    workspace.edit([&] { scene.setTransform(node, placed); });
}

void layOutLights(Workspace& workspace) {
    const std::vector<NodeId> lights = workspace.scene.lights();
    if (lights.empty()) {
        hint("This scene has no lights of its own, so it is lit by a default one.");
        return;
    }
    heading(fmt::format("{} light{}", grouped(std::ssize(lights)), lights.size() == 1 ? "" : "s").c_str());
    const float rows = std::min(float(lights.size()), 5.6f);
    ImGui::BeginChild("lights", {0.0f, rows * ImGui::GetFrameHeightWithSpacing()});
    visibleRows(lights.size(), [&](std::size_t index) { layOutLightRow(workspace, lights[index]); });
    ImGui::EndChild();
    ImGui::Separator();
    const bool chosen = workspace.selection && workspace.scene.light(workspace.selection) != nullptr;
    chosen ? layOutLight(workspace, workspace.selection) : hint("Click a light, here or on its dot in the picture.");
}

} // namespace gnomon::app
