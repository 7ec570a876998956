#include "app/viewer/overlay.hpp"

#include "app/viewer/widgets.hpp"

#include <algorithm>
#include <array>
#include <backends/imgui_impl_opengl3.h>

namespace gnomon::app {
namespace {

constexpr float kFontPixels = 15.0f;
constexpr const char* kFontFile = GNOMON_FONT_DIR "/DejaVuSans.ttf";
/// Latin, Greek and Cyrillic, and punctuation.
constexpr std::array<ImWchar, 7> kGlyphRanges{0x20, 0x17f, 0x370, 0x4ff, 0x2010, 0x2027, 0};

void mapKeys(ImGuiIO& io) {
    const std::initializer_list<std::pair<ImGuiKey, int>> keys{{ImGuiKey_Tab, GLFW_KEY_TAB},
                                                               {ImGuiKey_LeftArrow, GLFW_KEY_LEFT},
                                                               {ImGuiKey_RightArrow, GLFW_KEY_RIGHT},
                                                               {ImGuiKey_UpArrow, GLFW_KEY_UP},
                                                               {ImGuiKey_DownArrow, GLFW_KEY_DOWN},
                                                               {ImGuiKey_Home, GLFW_KEY_HOME},
                                                               {ImGuiKey_End, GLFW_KEY_END},
                                                               {ImGuiKey_Delete, GLFW_KEY_DELETE},
                                                               {ImGuiKey_Backspace, GLFW_KEY_BACKSPACE},
                                                               {ImGuiKey_Enter, GLFW_KEY_ENTER},
                                                               {ImGuiKey_Escape, GLFW_KEY_ESCAPE},
                                                               {ImGuiKey_KeyPadEnter, GLFW_KEY_KP_ENTER},
                                                               {ImGuiKey_A, GLFW_KEY_A},
                                                               {ImGuiKey_C, GLFW_KEY_C},
                                                               {ImGuiKey_V, GLFW_KEY_V},
                                                               {ImGuiKey_X, GLFW_KEY_X},
                                                               {ImGuiKey_Y, GLFW_KEY_Y},
                                                               {ImGuiKey_Z, GLFW_KEY_Z}};
    for (const auto& [theirs, ours] : keys) io.KeyMap[theirs] = ours;
}

void setModifiers(ImGuiIO& io, int modifiers) {
    io.KeyCtrl = (modifiers & GLFW_MOD_CONTROL) != 0;
    io.KeyShift = (modifiers & GLFW_MOD_SHIFT) != 0;
    io.KeyAlt = (modifiers & GLFW_MOD_ALT) != 0;
    io.KeySuper = (modifiers & GLFW_MOD_SUPER) != 0;
}

void setColors(ImGuiStyle& style) {
    const auto paint = [&style](const ImVec4& color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) style.Colors[part] = color;
    };
    const auto white = [](float alpha) { return ImVec4(1.0f, 1.0f, 1.0f, alpha); };
    const auto accent = [](float alpha) { return ImVec4(kAccent.x, kAccent.y, kAccent.z, alpha); };
    paint({0.91f, 0.91f, 0.93f, 1.0f}, {ImGuiCol_Text});
    paint({0.60f, 0.62f, 0.67f, 1.0f}, {ImGuiCol_TextDisabled});
    paint({0.075f, 0.08f, 0.10f, 0.94f}, {ImGuiCol_WindowBg});
    paint({0.12f, 0.125f, 0.15f, 1.0f}, {ImGuiCol_PopupBg});
    paint(white(0.0f), {ImGuiCol_ScrollbarBg, ImGuiCol_TableHeaderBg});
    paint(white(0.08f), {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Border, ImGuiCol_Separator});
    paint(white(0.16f), {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
                         ImGuiCol_HeaderHovered, ImGuiCol_ScrollbarGrab});
    paint(accent(0.22f), {ImGuiCol_Header});
    paint(accent(0.45f), {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg, ImGuiCol_SliderGrab});
    paint(kAccent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_PlotLines, ImGuiCol_PlotHistogram});
}

ImGuiStyle styleAt(float scale) {
    ImGuiStyle style;
    style.WindowPadding = {10.0f, 8.0f};
    style.FramePadding = {8.0f, 4.0f};
    style.ItemSpacing = {6.0f, 5.0f};
    style.WindowMinSize = {1.0f, 1.0f};
    style.WindowBorderSize = 0.0f;
    style.WindowRounding = style.PopupRounding = 6.0f;
    style.FrameRounding = style.GrabRounding = style.ChildRounding = 4.0f;
    style.ScrollbarSize = 10.0f;
    setColors(style);
    style.ScaleAllSizes(scale);
    return style;
}

} // namespace

Overlay::Overlay(window::Window& window) : window_(&window) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigInputTextCursorBlink = false;
    io.ConfigDragClickToInputText = true;
    io.ClipboardUserData = window_;
    io.GetClipboardTextFn = [](void* self) { return static_cast<window::Window*>(self)->clipboard(); };
    io.SetClipboardTextFn = [](void* self, const char* text) {
        static_cast<window::Window*>(self)->setClipboard(text);
    };
    mapKeys(io);
    if (ImGui_ImplOpenGL3_Init("#version 330 core")) return;
    ImGui::DestroyContext();
    throw DeviceError("Dear ImGui cannot load OpenGL from libGL.so.1");
}

Overlay::~Overlay() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
}

void Overlay::feed(const window::Event& event) {
    ImGuiIO& io = ImGui::GetIO();
    if (const auto* move = std::get_if<window::Move>(&event)) {
        io.MousePos = toImGui(move->at);
    } else if (const auto* button = std::get_if<window::Button>(&event)) {
        if (button->button < ImGuiMouseButton_COUNT) io.MouseDown[button->button] = button->down;
        setModifiers(io, button->modifiers);
    } else if (const auto* scroll = std::get_if<window::Scroll>(&event)) {
        io.MouseWheelH = float(scroll->notches.x);
        io.MouseWheel = float(scroll->notches.y);
    } else if (const auto* key = std::get_if<window::Key>(&event)) {
        // Outside a text field, keys are the viewer's.
        io.KeysDown[key->key] = key->action != GLFW_RELEASE && io.WantTextInput;
        setModifiers(io, key->action != GLFW_RELEASE ? key->modifiers : 0);
    } else if (const auto* character = std::get_if<window::Character>(&event)) {
        io.AddInputCharacter(character->code);
    }
}

Captured Overlay::layOut(const std::function<void()>& widgets) {
    rescale();
    ImGuiIO& io = ImGui::GetIO();
    const ViewerClock::time_point now = ViewerClock::now();
    io.DeltaTime = std::max(std::chrono::duration<float>(now - laidOut_).count(), 1e-6f);
    laidOut_ = now;
    io.DisplaySize = toImGui(window_->size());
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
    const Captured captured{io.WantCaptureMouse, io.WantTextInput};
    widgets();
    ImGui::Render();
    // Each press or repeat lasts one frame. ImGui's own repeat would fire during a slow picture.
    std::ranges::fill(io.KeysDown, false);
    return captured;
}

bool Overlay::pressed() {
    return ImGui::IsAnyMouseDown();
}

void Overlay::draw() {
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void Overlay::rescale() {
    if (window_->scale() == scale_) return;
    scale_ = window_->scale();
    ImGui::GetStyle() = styleAt(scale_);
    ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
    fonts.Clear();
    ImFontConfig font;
    font.SizePixels = std::round(kFontPixels * scale_);
    std::error_code ignored;
    std::filesystem::exists(kFontFile, ignored)
        ? fonts.AddFontFromFileTTF(kFontFile, font.SizePixels, nullptr, kGlyphRanges.data())
        : fonts.AddFontDefault(&font);
    ImGui_ImplOpenGL3_DestroyDeviceObjects(); // The next frame makes them again, with the new font.
}

} // namespace gnomon::app
