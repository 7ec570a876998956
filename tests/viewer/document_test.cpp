#include "app/viewer/playhead.hpp"
#include "app/viewer/shell_command.hpp"
#include "viewer/process.hpp"

#include <gmock/gmock.h>
#include <gnomon/error.hpp>

namespace gnomon::app {
namespace {

std::string worldWith(const std::string& name) {
    return "#VRML V2.0 utf8\nDEF " + name + " Transform { children Shape { geometry Box {} } }\n";
}

bool comesToHold(Document& document, const std::string& name) {
    return test::eventually([&] {
        document.update();
        return bool(document.scene().find(name));
    });
}

TEST(FileWatch, WaitsUntilAFileHoldsStill) {
    const test::TempFolder folder;
    const std::vector files{folder.write("a", "1")};
    FileWatch watch;
    watch.add(files);
    EXPECT_FALSE(watch.poll());
    for (const char* content : {"12", "123"}) {
        folder.write("a", content);
        watch.keepOnly(files);
        EXPECT_FALSE(watch.poll());
    }
    EXPECT_TRUE(watch.poll());
    EXPECT_FALSE(watch.poll());
}

TEST(Document, ReloadsWhenAFileThatTheSceneNamesChangesAndKeepsTheTime) {
    const test::TempFolder folder;
    folder.write("part.wrl", worldWith("Old"));
    Document document;
    document.open(sourceOfFiles({folder.write("main.wrl", "#VRML V2.0 utf8\nInline { url \"part.wrl\" }")}, {}), true);
    ASSERT_TRUE(comesToHold(document, "Old"));
    document.scene().setTime(4.0);
    folder.write("part.wrl", worldWith("Newer"));
    ASSERT_TRUE(comesToHold(document, "Newer"));
    EXPECT_EQ(document.scene().time(), 4.0);
}

TEST(Document, ShowsProgressOfASlowLoadWhichALaterOneReplaces) {
    const test::TempFolder folder;
    Document document;
    std::promise<void> release;
    const auto slowFailure = [released = release.get_future().share()]() -> Scene {
        released.wait();
        throw FileError("nobody is waiting for this");
    };
    document.open({.name = "slow", .build = slowFailure}, true);
    EXPECT_TRUE(test::eventually([&] { return document.progress().has_value(); }));
    document.open(sourceOfFiles({folder.write("next.wrl", worldWith("Next"))}, {}), true);
    release.set_value();
    EXPECT_TRUE(comesToHold(document, "Next"));
    EXPECT_FALSE(document.progress());
}

TEST(Playhead, ALoopWrapsAndASinglePassStops) {
    for (const bool loop : {true, false}) {
        Scene scene;
        const Channel slide{.node = scene.addNode(), .times = {0, 2}, .values = {0, 0, 0, 1, 0, 0}};
        scene.addAnimation({.channels = {slide}, .loop = loop});
        Playhead playhead(scene, true);
        playhead.advance(2.5);
        EXPECT_EQ(playhead.playing(), loop);
        EXPECT_EQ(playhead.position(), loop ? 0.5 : 2.0);
        playhead.toggle();
        EXPECT_EQ(playhead.playing(), !loop);
        EXPECT_EQ(scene.time(), loop ? 2.5 : 0.0);
    }
}

TEST(ShellCommand, AnyNameReachesTheProgramAsOneWord) {
    const std::string name = "/it's a \"$HOME\" `true`;\n*.glb";
    const Source source = sourceOfFiles({name}, {.hidden = {"-x y"}});
    const std::string line = shellCommand(source, 0.0, {}, {}, {}, "~.png");
    test::Process words("printf '[%s]' " + line, ".");
    ASSERT_EQ(words.wait(), 0);
    EXPECT_THAT(words.out(), testing::StartsWith("[gnomon][render][" + name + "][--hide=-x y]"));
    EXPECT_THAT(words.out(), testing::EndsWith("[--output][~.png]"));
}

} // namespace
} // namespace gnomon::app
