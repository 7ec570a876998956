#include "support/encoded.hpp"
#include "support/temp_folder.hpp"

#include <gmock/gmock.h>
#include <gnomon/error.hpp>
#include <gnomon/load.hpp>
#include <locale>

namespace gnomon::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

const std::string kTriangle = bytesOf(std::vector<float>{0, 0, 0, 1, 0, 0, 0, 1, 0});

/// A textured, lit and animated triangle, moved half a metre along X.
std::string modelNaming(const std::string& buffer) {
    return R"({"asset": {"version": "2.0"},
        "nodes": [{"mesh": 0, "translation": [0.5, 0, 0], "extensions": {"KHR_lights_punctual": {"light": 0}}}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{"normalTexture": {"index": 0}}], "textures": [{"source": 0}], "images": [{"uri": "a.png"}],
        "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point"}]}}, "animations": [{}],
        "scenes": [{"name": "Stage", "nodes": [0]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36, "uri": ")" +
           buffer + "\"}]}";
}

class LoadScene : public testing::Test, protected TempFolder {
protected:
    LoadScene() {
        write("a.bin", kTriangle);
        write("a.png", pngOf(Image(1, 1)));
    }

    [[nodiscard]] double rightEdge(const std::string& name, const std::string& bytes) const {
        Scene scene;
        loadScene(scene, write(name, bytes), {.strict = true});
        return scene.bounds().max.x;
    }

    [[nodiscard]] auto loading(const std::string& name, const std::string& bytes) const {
        return [this, name, bytes] { return rightEdge(name, bytes); };
    }
};

TEST_F(LoadScene, AFileGoesUnderOneNodeNamedAfterIt) {
    Scene scene;
    const NodeId shelf = scene.addNode();
    const Loaded loaded = loadScene(scene, write("a.gltf", modelNaming("a.bin")), {.parent = shelf});
    EXPECT_EQ(scene.parent(loaded.root), shelf);
    EXPECT_EQ(scene.name(loaded.root), "a.gltf");
    EXPECT_THAT(loaded.scenes, ElementsAre("Stage"));
    EXPECT_THAT(loaded.files, ElementsAre(path() / "a.gltf", path() / "a.bin", path() / "a.png"));
}

TEST_F(LoadScene, ContentDecidesHoweverAFileWasSaved) {
    const std::string model = modelNaming("a.bin");
    EXPECT_EQ(rightEdge("A.GLB", model), 1.5);
    EXPECT_EQ(rightEdge("a.wrl", "\xEF\xBB\xBF\r\n" + model + "\r\n"), 1.5);
    EXPECT_EQ(rightEdge("é 100%20", gzipOf(model)), 1.5);
}

TEST_F(LoadScene, TheHostsLocaleDoesNotMatter) {
    struct DecimalComma : std::numpunct<char> {
        [[nodiscard]] char do_decimal_point() const override { return ','; }
    };
    const std::locale before = std::locale::global(std::locale(std::locale(), new DecimalComma));
    EXPECT_EQ(rightEdge("a.gltf", modelNaming("a.bin")), 1.5);
    std::locale::global(before);
}

TEST_F(LoadScene, WhatIsNoSceneIsNamed) {
    EXPECT_THAT(loading("a.gltf", ""), ThrowsMessage<FileError>(HasSubstr("a.gltf: the file is empty")));
    EXPECT_THAT(loading("a.gltf", "solid cube"), ThrowsMessage<FileError>(HasSubstr("a.gltf: not a glTF")));
    Scene scene;
    EXPECT_THAT([&] { loadScene(scene, path()); }, ThrowsMessage<FileError>(HasSubstr("it is a folder")));
    EXPECT_THAT([&] { loadScene(scene, path() / "b.glb"); }, ThrowsMessage<FileError>(HasSubstr("b.glb")));
}

TEST_F(LoadScene, OnlyABinFileCanBeABuffer) {
    write("B.BIN", kTriangle);
    write("diary.txt", kTriangle);
    EXPECT_EQ(rightEdge("a.gltf", modelNaming("B.BIN")), 1.5);
    EXPECT_THAT(loading("a.gltf", modelNaming("diary.txt")), ThrowsMessage<FileError>(HasSubstr("is not a .bin file")));
}

TEST_F(LoadScene, CancellingAtAnyStepLeavesTheSceneAsItWas) {
    struct Cancelled : std::exception {};
    const std::filesystem::path file = write("a.gltf", modelNaming("a.bin"));
    Scene scene;
    std::vector<float> steps;
    loadScene(scene, file, {.progress = [&](float done) { steps.push_back(done); }});
    ASSERT_EQ(steps.back(), 1.0f);
    const auto contents = [&] {
        return std::tuple(scene.nodeCount(), scene.materials(), scene.lights(), scene.animations());
    };
    const auto before = contents();
    for (const float step : steps) {
        const auto cancel = [step](float done) {
            if (done == step) throw Cancelled();
        };
        EXPECT_THROW(loadScene(scene, file, {.progress = cancel}), Cancelled);
        EXPECT_EQ(contents(), before) << step;
    }
}

} // namespace
} // namespace gnomon::test
