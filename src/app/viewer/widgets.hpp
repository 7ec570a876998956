#pragma once
#include <glm/vec2.hpp>
#include <gnomon/scene.hpp>
#include <imgui.h>
#include <span>
#include <string>

namespace gnomon::app {

const ImVec4 kAccent{1.0f, 0.70f, 0.28f, 1.0f};

inline ImVec2 toImGui(glm::dvec2 pixels) {
    return {float(pixels.x), float(pixels.y)};
}

inline ImVec2 screenSize() {
    return ImGui::GetIO().DisplaySize;
}

/// Pixels in so many heights of the font. All sizes are given in these, so that they follow the display's scale.
inline float em(float count) {
    return count * ImGui::GetFontSize();
}

/// A window with no title that cannot be moved. Its widgets are those made while it lives.
class Box {
public:
    /// `pivot`, 0 to 1 across and down, is the point of the box that is `at`. A side of 0 fits the contents.
    Box(const char* id, ImVec2 at, ImVec2 pivot, ImVec2 size = {}, ImGuiWindowFlags flags = 0);
    ~Box() { ImGui::End(); }
    Box(const Box&) = delete;
    Box& operator=(const Box&) = delete;
};

/// Shows text as it is: neither % nor ## means anything.
void plainText(const std::string& text);
/// Dim text that wraps.
void hint(const std::string& text);
void heading(const char* text);
/// Explains the last widget while the pointer is on it.
void tooltip(const std::string& text);
/// Starts a row with a label, and leaves the rest of it to the next widget. Returns that widget's hidden id.
std::string labelled(const std::string& label, const std::string& help = {});
/// A row with a label and a value.
void figure(const std::string& label, const std::string& value);
/// A button that stays lit while `on`.
bool toggleButton(const std::string& label, bool on);
/// A line of a list, for text from a file.
bool listItem(const std::string& text, bool selected);
/// A drop-down list. Returns the index that the user chose.
std::optional<std::size_t> dropDown(const std::string& id, const std::string& shown, std::size_t count,
                                    const std::function<std::string(std::size_t)>& item);
/// Calls `row` for those of `count` rows of equal height that are in sight.
void visibleRows(std::size_t count, const std::function<void(std::size_t)>& row);

/// A node's name, or else what it carries, made safe to show.
std::string nodeLabel(const Scene& scene, NodeId node);
/// A light's colour, as the display shows it.
ImVec4 swatchOf(const Light& light);
/// 1234567 as "1,234,567".
std::string grouped(std::int64_t number);

} // namespace gnomon::app
