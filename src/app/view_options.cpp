#include "app/view_options.hpp"

#include <glm/gtc/quaternion.hpp>
#include <gnomon/error.hpp>
#include <gnomon/transform.hpp>
#include <spdlog/fmt/fmt.h>

namespace gnomon::app {
namespace {

/// How far a typed rotation may be from a true one: three decimals are enough.
constexpr double kRotationSlack = 0.01;

std::optional<glm::ivec2> parseSize(std::string_view text) {
    const std::vector<int> sides = parseCounts(text, "xX");
    if (sides.size() != 2 || sides[0] == 0 || sides[1] == 0) return std::nullopt;
    return glm::ivec2(sides[0], sides[1]);
}

std::optional<glm::dvec3> parsePoint(std::string_view text) {
    const std::vector<double> n = parseNumbers(text);
    if (n.size() != 3) return std::nullopt;
    return glm::dvec3(n[0], n[1], n[2]);
}

std::optional<glm::dvec4> parseIntrinsics(std::string_view text) {
    const std::vector<double> n = parseNumbers(text);
    if (n.size() != 4 || n[0] <= 0.0 || n[1] <= 0.0) return std::nullopt;
    return glm::dvec4(n[0], n[1], n[2], n[3]);
}

/// Refuses a scale, a mirror, and a matrix that was given column by column.
std::optional<Transform> rigidFromRows(const std::vector<double>& n) {
    if (n.size() == 16 && glm::dvec4(n[12], n[13], n[14], n[15]) != glm::dvec4(0, 0, 0, 1)) return std::nullopt;
    const glm::dmat3 axes(n[0], n[4], n[8], n[1], n[5], n[9], n[2], n[6], n[10]);
    const glm::dquat rotation = glm::normalize(glm::quat_cast(axes));
    const glm::dmat3 error = glm::mat3_cast(rotation) - axes;
    if (glm::length(error[0]) + glm::length(error[1]) + glm::length(error[2]) > kRotationSlack) return std::nullopt;
    return Transform{.translation = {n[3], n[7], n[11]}, .rotation = rotation};
}

std::optional<glm::dmat4> parsePose(std::string_view text) {
    const std::vector<double> n = parseNumbers(text, ", \t\r\n[];");
    if (n.size() == 7) {
        const glm::dquat rotation(n[6], n[3], n[4], n[5]);
        if (std::abs(glm::length(rotation) - 1.0) > kRotationSlack) return std::nullopt;
        return Transform{.translation = {n[0], n[1], n[2]}, .rotation = glm::normalize(rotation)}.matrix();
    }
    const auto rigid = n.size() == 12 || n.size() == 16 ? rigidFromRows(n) : std::nullopt;
    return rigid ? std::optional(rigid->matrix()) : std::nullopt;
}

template <class Value> auto parseInto(std::optional<Value>& target, std::optional<Value> (*parse)(std::string_view)) {
    return [&target, parse](std::string_view text) { return (target = parse(text)).has_value(); };
}

void declareSimulatedCamera(Options& options, ViewOptions& view) {
    options.group("Simulated camera");
    options.add({"--pose", "NUMBERS", "World from camera: x,y,z,qx,qy,qz,qw, or a 3x4 or 4x4 matrix row by row.",
                 parseInto(view.pose, parsePose),
                 "x,y,z and a unit quaternion qx,qy,qz,qw; or a 3x4 or 4x4 matrix without scale, row by row"});
    options.add({"--intrinsics", "FX,FY,CX,CY", "A pinhole camera, in pixels from the top left.",
                 parseInto(view.intrinsics, parseIntrinsics), "fx,fy,cx,cy, with fx and fy above 0"});
    const auto setConvention = [&view](std::string_view text) {
        view.openCv = text == "opencv";
        return view.openCv || text == "opengl";
    };
    options.add({"--convention", "NAME",
                 "Of --pose and --intrinsics. opengl, the default: -Z forward, +Y up, the first pixel's centre at "
                 "0.5. opencv: +Z forward, +Y down, that centre at 0.",
                 setConvention, "opengl or opencv"});
    options.number("--near", "METRES", view.near, {.min = 0.0}, "The near plane. 0 follows the scene.");
    options.number("--far", "METRES", view.far, {.min = 0.0}, "The far plane. 0 is no limit.");
}

void refuseIf(bool contradiction, const char* message) {
    if (contradiction) throw UsageError(message);
}

} // namespace

void ViewOptions::declare(Options& options) {
    options.group("Camera");
    options.add({"--size", "WxH", "Pixels. Default: 1280x720, or 1280 wide at the camera's stated aspect.",
                 parseInto(size, parseSize), "a width and height, such as 1920x1080"});
    options.orVariable("GNOMON_SIZE");
    options.text("--camera", "NAME", camera,
                 "A camera's index or name, fit, or in render all. Default: the first, else fit.");
    options.orVariable("GNOMON_CAMERA");
    options.number("--azimuth", "DEGREES", azimuth, {}, "Fits from this side; 0 is the front. Default: 35.");
    options.number("--elevation", "DEGREES", elevation, {-90.0, 90.0}, "Fits from this height. Default: 22.");
    options.number("--margin", "SHARE", margin, {0.0, 0.49}, "Of the picture left empty on each side. Default: 0.05.");
    options.flag("--ortho", orthographic, "Fits, or looks from --eye, with parallel rays.");
    options.add({"--eye", "X,Y,Z", "Where the camera is.", parseInto(eye, parsePoint), "x,y,z"});
    options.add({"--target", "X,Y,Z", "What it looks at. Default: the middle of the scene.",
                 parseInto(target, parsePoint), "x,y,z"});
    options.number("--fov", "DEGREES", fov, {0.001, 179.0}, "The vertical field of view. Default: 35, or the file's.");
    declareSimulatedCamera(options, *this);
}

void ViewOptions::check(std::uint64_t maxOutputPixels) const {
    const bool fromFile = !camera.empty() && camera != "fit";
    refuseIf(pose && (eye || target), "--pose places the camera, so it cannot go with --eye or --target");
    refuseIf((pose || eye) && (steersFraming() || camera == "fit"),
             "--eye and --pose cannot go with --camera fit, --azimuth, --elevation or --margin");
    refuseIf(fromFile && (steersFraming() || orthographic),
             "a camera from the file cannot go with --azimuth, --elevation, --margin or --ortho");
    refuseIf(intrinsics && (fov || orthographic), "--intrinsics gives the lens, so it cannot go with --fov or --ortho");
    refuseIf(intrinsics && !size, "--intrinsics are in pixels, so they need --size");
    refuseIf(eye && eye == target, "--eye and --target are the same point");
    refuseIf(near && far > 0.0 && far <= near, "--far must be beyond --near");
    if (size) checkOutputSize(*size, maxOutputPixels);
}

void checkOutputSize(glm::ivec2 size, std::uint64_t maxOutputPixels) {
    if (static_cast<std::uint64_t>(size.x) * static_cast<std::uint64_t>(size.y) <= maxOutputPixels) return;
    throw LimitError(fmt::format("a picture of {}x{} is past the limit of {} pixels. To allow it, raise "
                                 "--max-output-pixels",
                                 size.x, size.y, maxOutputPixels));
}

} // namespace gnomon::app
