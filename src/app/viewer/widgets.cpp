#include "app/viewer/widgets.hpp"

#include <array>
#include <glm/gtc/color_space.hpp>
#include <gnomon/log.hpp>
#include <spdlog/fmt/fmt.h>

namespace gnomon::app {
namespace {

constexpr float kLabelEms = 10.6f;

const char* kindOfNode(const Scene& scene, NodeId node) {
    if (const Light* light = scene.light(node)) return std::array{"Sun", "Spot", "Point"}.at(std::size_t(light->type));
    if (scene.camera(node) != nullptr) return "Camera";
    if (!scene.shapes(node).empty()) return "Shape";
    return std::array{"Group", "Switch", "LOD", "Billboard"}.at(scene.grouping(node).index());
}

} // namespace

Box::Box(const char* id, ImVec2 at, ImVec2 pivot, ImVec2 size, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(at, ImGuiCond_Always, pivot);
    ImGui::SetNextWindowSize(size);
    ImGui::Begin(id, nullptr,
                 flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_AlwaysAutoResize);
}

void plainText(const std::string& text) {
    ImGui::TextUnformatted(text.c_str());
}

void hint(const std::string& text) {
    ImGui::PushTextWrapPos();
    ImGui::TextDisabled("%s", text.c_str());
    ImGui::PopTextWrapPos();
}

void heading(const char* text) {
    if (ImGui::GetCursorPosY() > em(1.0f)) ImGui::Dummy({0.0f, em(0.2f)});
    ImGui::TextColored(kAccent, "%s", text);
}

void tooltip(const std::string& text) {
    if (text.empty() || !ImGui::IsItemHovered()) return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(em(22.0f));
    plainText(text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

std::string labelled(const std::string& label, const std::string& help) {
    ImGui::AlignTextToFramePadding();
    plainText(label);
    tooltip(help);
    ImGui::SameLine(em(kLabelEms));
    ImGui::SetNextItemWidth(-FLT_MIN);
    return "##" + label;
}

void figure(const std::string& label, const std::string& value) {
    ImGui::TextDisabled("%s", label.c_str());
    ImGui::SameLine(em(kLabelEms));
    plainText(value);
}

bool toggleButton(const std::string& label, bool on) {
    ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetStyleColorVec4(on ? ImGuiCol_Header : ImGuiCol_Button));
    ImGui::PushStyleColor(ImGuiCol_Text, on ? kAccent : ImGui::GetStyleColorVec4(ImGuiCol_Text));
    const bool clicked = ImGui::Button(label.c_str());
    ImGui::PopStyleColor(2);
    return clicked;
}

bool listItem(const std::string& text, bool selected) {
    const float left = ImGui::GetCursorPosX();
    const bool clicked = ImGui::Selectable("##item", selected);
    ImGui::SameLine(left);
    plainText(text);
    return clicked;
}

std::optional<std::size_t> dropDown(const std::string& id, const std::string& shown, std::size_t count,
                                    const std::function<std::string(std::size_t)>& item) {
    std::optional<std::size_t> chosen;
    if (!ImGui::BeginCombo(id.c_str(), shown.c_str(), ImGuiComboFlags_HeightLarge)) return chosen;
    visibleRows(count, [&](std::size_t index) {
        const std::string text = item(index);
        if (listItem(text, text == shown)) chosen = index;
    });
    ImGui::EndCombo();
    return chosen;
}

void visibleRows(std::size_t count, const std::function<void(std::size_t)>& row) {
    ImGuiListClipper clipper;
    clipper.Begin(int(count));
    while (clipper.Step()) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            ImGui::PushID(index);
            row(std::size_t(index));
            ImGui::PopID();
        }
    }
}

std::string nodeLabel(const Scene& scene, NodeId node) {
    constexpr std::size_t kLongest = 200;
    const std::string_view name = scene.name(node);
    return name.empty() ? fmt::format("{} (node {})", kindOfNode(scene, node), node.index)
                        : printable(name.substr(0, kLongest));
}

ImVec4 swatchOf(const Light& light) {
    const glm::vec3 shown = light.vrml ? light.color : glm::convertLinearToSRGB(light.color);
    return {shown.r, shown.g, shown.b, 1.0f};
}

std::string grouped(std::int64_t number) {
    return number < 1000 ? std::to_string(number) : fmt::format("{},{:03}", grouped(number / 1000), number % 1000);
}

} // namespace gnomon::app
