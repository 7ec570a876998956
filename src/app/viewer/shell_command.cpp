#include "app/viewer/shell_command.hpp"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <gnomon/settings_table.hpp>
#include <spdlog/fmt/fmt.h>

namespace gnomon::app {
namespace {

std::string shellWord(std::string_view word) {
    const auto plain = [](unsigned char c) { return std::isalnum(c) != 0 || std::string_view("+,-./=_").find(c) < 7; };
    if (!word.empty() && std::ranges::all_of(word, plain)) return std::string(word);
    std::string quoted = "'";
    for (const char c : word) quoted += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
    return quoted + "'";
}

class ShellLine {
public:
    void word(std::string_view word) { text_ += " " + shellWord(word); }

    /// Does nothing for an empty value.
    void option(std::string_view name, std::string_view value) {
        if (value.empty()) return;
        text_ += fmt::format(" --{}{}{}", name, value.starts_with('-') ? '=' : ' ', shellWord(value));
    }

    void number(std::string_view name, const std::optional<double>& value) {
        if (value) option(name, fmt::format("{}", *value));
    }

    template <class Vector> void numbers(std::string_view name, const std::optional<Vector>& value) {
        if (value) option(name, fmt::format("{}", fmt::join(std::span(&value->x, Vector::length()), ",")));
    }

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    std::string text_ = "gnomon";
};

void addScene(ShellLine& line, const SceneOptions& scene) {
    line.option("scene", scene.load.scene);
    line.option("animation", scene.load.animation);
    line.option("variant", scene.load.variant);
    if (!scene.load.assetRoot.empty()) line.option("asset-root", absolute(scene.load.assetRoot).string());
    for (const std::string& name : scene.hidden) line.option("hide", name);
}

void addView(ShellLine& line, const ViewOptions& view) {
    if (view.size) line.option("size", fmt::format("{}x{}", view.size->x, view.size->y));
    line.option("camera", view.camera);
    line.number("azimuth", view.azimuth);
    line.number("elevation", view.elevation);
    line.number("margin", view.margin);
    if (view.orthographic) line.word("--ortho");
    line.numbers("eye", view.eye);
    line.numbers("target", view.target);
    line.number("fov", view.fov);
    if (view.pose) {
        const glm::dvec3 at = (*view.pose)[3];
        const glm::dquat q = glm::quat_cast(*view.pose);
        line.option("pose", fmt::format("{},{},{},{},{},{},{}", at.x, at.y, at.z, q.x, q.y, q.z, q.w));
    }
    line.numbers("intrinsics", view.intrinsics);
    if (view.openCv) line.option("convention", "opencv");
    line.number("near", view.near);
    line.number("far", view.far);
}

} // namespace

std::string shellCommand(const Source& source, double time, const ViewOptions& view, const Settings& settings,
                         const Settings& usual, const std::string& output) {
    ShellLine line;
    for (const std::string& word : source.command) line.word(word);
    addScene(line, source.options);
    if (time != 0.0 || source.options.time) line.number("time", time);
    addView(line, view);
    // What a variable sets here may or may not be set where the line is run.
    const Settings varied = settingsFromEnvironment(usual);
    for (const Setting& setting : settingsTable()) {
        const std::string value = setting.print(settings);
        if (value != setting.print(usual) || value != setting.print(varied)) line.option(setting.name, value);
    }
    line.option("output", output);
    return line.text();
}

} // namespace gnomon::app
