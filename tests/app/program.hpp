#pragma once
#include "support/files.hpp"
#include "support/temp_folder.hpp"

#include <glm/vec2.hpp>
#include <gmock/gmock.h>
#include <gnomon/image_io.hpp>
#include <nlohmann/json.hpp>

namespace gnomon::test {

using Json = nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

/// How a shell command ended.
struct Outcome {
    int status = 0; ///< 128 and up for a signal.
    std::string out;
    std::string err;
};

/// The nodes of `boxOnFloor`.
constexpr int kBoxNode = 1;
constexpr int kSunNode = 2;
constexpr int kTopCameraNode = 3;
constexpr int kFrontCameraNode = 4;

/// A metre cube on a floor 8 m wide. It slides 2 m along +Z in a second, and a sun throws its shadow 1 m along +X.
/// The first camera looks down from 8 m: at 64x64, a metre of floor is 8 pixels.
Json boxOnFloor();

/// Runs the real program, in a new folder that holds `boxOnFloor` as scene.gltf.
class Program : public testing::Test {
protected:
    Program();

    /// Runs shell text in the folder, with gnomon on the path and none of its variables set.
    [[nodiscard]] Outcome shell(const std::string& command) const;
    /// Runs `gnomon render` for a small, plain picture.
    [[nodiscard]] Outcome tryRender(const std::string& arguments) const;
    /// The same, expecting success and silence.
    void render(const std::string& arguments) const;

    void write(const std::string& name, const Json& scene) const { folder.write(name, scene.dump()); }
    [[nodiscard]] std::string bytes(const std::string& name) const { return contentOf(folder / name); }
    [[nodiscard]] Image image(const std::string& name) const { return loadImage(folder / name); }
    [[nodiscard]] Json json(const std::string& name) const { return Json::parse(bytes(name)); }
    [[nodiscard]] std::vector<std::string> files(const std::string& within = ".") const {
        return filesIn(folder / within);
    }

    static constexpr const char* kRender = "gnomon render --size 64x64 --samples 1 --shadow-tile-size 256 ";
    TempFolder folder;
};

/// Checks the exit status, and that standard error mentions `words`.
testing::AssertionResult endsWith(const Outcome& outcome, int status, const std::string& words = "");

} // namespace gnomon::test
