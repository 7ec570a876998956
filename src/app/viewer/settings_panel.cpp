#include "app/viewer/panels.hpp"
#include "app/viewer/widgets.hpp"

#include <algorithm>
#include <gnomon/settings_table.hpp>
#include <imgui_stdlib.h>
#include <spdlog/fmt/fmt.h>

namespace gnomon::app {
namespace {

/// A wider range is easier to type than to slide.
constexpr double kWidestSlider = 100.0;

using NewValue = std::optional<std::string>;

NewValue chooseValue(const std::string& id, const std::string& value, const std::vector<std::string>& choices) {
    const auto chosen = dropDown(id, value, choices.size(), [&](std::size_t index) { return choices[index]; });
    return chosen ? NewValue(choices[*chosen]) : std::nullopt;
}

NewValue slideValue(const std::string& id, const std::string& value, const Setting& setting) {
    float number = std::stof(value);
    const bool changed = ImGui::SliderFloat(id.c_str(), &number, float(setting.min), float(setting.max), "%.2f",
                                            ImGuiSliderFlags_AlwaysClamp);
    return changed ? NewValue(fmt::format("{}", number)) : std::nullopt;
}

/// A text field, which counts when it is left, with the setting's named values in a list beside it.
NewValue typeValue(const std::string& id, std::string value, const Setting& setting, std::string& draft) {
    if (!setting.choices.empty()) ImGui::SetNextItemWidth(-ImGui::GetFrameHeight() - 2.0f);
    if (ImGui::InputText(id.c_str(), &value, ImGuiInputTextFlags_AutoSelectAll)) draft = value;
    NewValue typed = ImGui::IsItemDeactivatedAfterEdit() ? NewValue(draft) : std::nullopt;
    if (setting.choices.empty()) return typed;
    ImGui::SameLine(0.0f, 2.0f);
    if (!ImGui::BeginCombo((id + " list").c_str(), "", ImGuiComboFlags_NoPreview | ImGuiComboFlags_PopupAlignLeft))
        return typed;
    for (const std::string& choice : setting.choices) {
        if (ImGui::Selectable(choice.c_str(), choice == value)) typed = choice;
    }
    ImGui::EndCombo();
    return typed;
}

NewValue editValue(const std::string& id, const std::string& value, const Setting& setting, std::string& draft) {
    if (setting.kind == SettingKind::toggle) {
        bool on = value == "on";
        return ImGui::Checkbox(id.c_str(), &on) ? NewValue(setting.choices.at(on ? 1 : 0)) : std::nullopt;
    }
    if (setting.kind == SettingKind::choice) return chooseValue(id, value, setting.choices);
    const bool narrow = setting.max - setting.min <= kWidestSlider;
    if (setting.kind == SettingKind::integer && narrow) {
        std::vector<std::string> choices = setting.choices;
        for (int i = int(setting.min); i <= int(setting.max); ++i) choices.push_back(std::to_string(i));
        return chooseValue(id, value, choices);
    }
    if (setting.kind == SettingKind::number && narrow && setting.choices.empty()) return slideValue(id, value, setting);
    return typeValue(id, value, setting, draft);
}

std::string labelOf(std::string name) {
    std::ranges::replace(name, '-', ' ');
    name.front() = char(std::toupper(name.front()));
    return name;
}

} // namespace

void SettingsPanel::layOut(Workspace& workspace) {
    std::string_view group;
    bool open = false;
    for (const Setting& setting : settingsTable()) {
        if (setting.group != group) {
            group = setting.group;
            const bool everyday = group == "Shadows" || group == "Picture";
            open = ImGui::CollapsingHeader(setting.group.c_str(), everyday ? ImGuiTreeNodeFlags_DefaultOpen : 0);
        }
        if (open) layOutSetting(workspace, setting.name);
    }
    if (ImGui::Button("Reset to the defaults")) workspace.setSettings(workspace.setup.usualSettings);
}

void SettingsPanel::layOutSetting(Workspace& workspace, std::string_view name) {
    const Setting& setting = *std::ranges::find(settingsTable(), name, &Setting::name);
    const std::string help = fmt::format("{}\n\n--{} takes {}.", setting.help, name, setting.values);
    const std::string id = labelled(labelOf(setting.name), help) + " value";
    if (const NewValue value = editValue(id, setting.print(workspace.settings()), setting, draft_)) {
        workspace.setSetting(name, *value);
    }
}

} // namespace gnomon::app
