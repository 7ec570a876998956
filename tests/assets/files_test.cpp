#include "assets/files.hpp"
#include "assets/shadow_fields.hpp"
#include "assets/uri.hpp"
#include "support/encoded.hpp"
#include "support/temp_folder.hpp"

#include <gmock/gmock.h>
#include <gnomon/error.hpp>
#include <sys/stat.h>

namespace gnomon::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

/// A scene at site/models/scene, with files around it.
class NamedFiles : public testing::Test {
protected:
    NamedFiles() {
        folder_.write("site/models/near.bin", "near");
        folder_.write("site/common/up.bin", "up");
        folder_.write("site-private/secret.bin", "secret");
    }

    [[nodiscard]] const TempFolder& folder() const { return folder_; }

    /// What `uri` holds, or why it cannot be read.
    [[nodiscard]] std::string fetch(std::string_view uri, const fs::path& assetRoot = {}) const {
        LoadContext context(folder_ / "site/models/scene", {.assetRoot = assetRoot});
        const Fetched fetched = fetchUri(uri, context.file(), context);
        return fetched.bytes.value_or(fetched.problem);
    }

private:
    TempFolder folder_;
};

TEST_F(NamedFiles, RelativePathsAreReadHoweverTheyAreSpelled) {
    for (const char* uri :
         {"../common/up.bin", R"(..\common\up.bin)", "%2e%2E/common%2Fup.bin", "./../common//up.bin"}) {
        EXPECT_EQ(fetch(uri), "up") << uri;
    }
}

TEST_F(NamedFiles, SpacesAccentsAndPercentSignsWorkEncodedOrNot) {
    folder().write("site/models/é 100%.bin", "accent");
    folder().write("site/models/a%20b.bin", "literal");
    EXPECT_EQ(fetch("é 100%.bin"), "accent");
    EXPECT_EQ(fetch("%C3%A9%20100%25.bin"), "accent");
    EXPECT_EQ(fetch("a%20b.bin"), "literal");
    EXPECT_THAT(fetch("near.bin%00.png"), HasSubstr("cannot find"));
}

TEST_F(NamedFiles, CaseIsIgnoredWhereThatIsNotAmbiguous) {
    folder().write("site/models/NEAR.bin", "loud");
    EXPECT_EQ(fetch("../COMMON/Up.BIN"), "up");
    EXPECT_EQ(fetch("near.bin"), "near");
    EXPECT_THAT(fetch("Near.bin"), HasSubstr("cannot find"));
}

TEST_F(NamedFiles, AnAbsolutePathIsTriedOnlyByItsFileName) {
    for (const char* uri :
         {"/home/artist/near.bin", R"(C:\Art\near.bin)", "file:///C:/Art/near.bin", "//pc/near.bin"}) {
        EXPECT_EQ(fetch(uri), "near") << uri;
    }
    const std::string secret = folder() / "site-private/secret.bin";
    for (const std::string& uri : {secret, "file://" + secret, "%2F" + secret.substr(1)}) {
        EXPECT_THAT(fetch(uri), HasSubstr("cannot find")) << uri;
    }
}

TEST_F(NamedFiles, NeitherTheNetworkNorTheWorkingDirectoryIsTried) {
    EXPECT_THAT(fetch("HTTPS://scene.invalid/near.bin"), HasSubstr("only local files"));
    const fs::path before = fs::current_path();
    fs::current_path(folder() / "site-private");
    EXPECT_THAT(fetch("secret.bin"), HasSubstr("cannot find"));
    fs::current_path(before);
}

TEST_F(NamedFiles, TheAssetRootHoldsAgainstDotsAndLinks) {
    const fs::path root = folder() / "site/";
    fs::create_symlink("../../site-private/secret.bin", folder() / "site/models/link.bin");
    fs::create_directory_symlink("../../site-private", folder() / "site/models/door");
    EXPECT_EQ(fetch("../common/up.bin", root), "up");
    EXPECT_EQ(fetch("link.bin"), "secret");
    for (const char* uri : {"../../site-private/secret.bin", "../../site-private/absent.bin", "link.bin",
                            "door/secret.bin", "LINK.bin", "DOOR/secret.bin", "DOOR/absent.bin"}) {
        EXPECT_THAT(fetch(uri, root), HasSubstr("outside the asset root")) << uri;
    }
    EXPECT_NE(fetch("absent/../link.bin", root), "secret");
}

TEST_F(NamedFiles, PipesAndFoldersAreRefusedWithoutWaiting) {
    ASSERT_EQ(mkfifo((folder() / "site/models/pipe.bin").c_str(), S_IRWXU), 0);
    EXPECT_THAT(fetch("pipe.bin"), HasSubstr("not a regular file"));
    EXPECT_THAT(fetch("../common"), HasSubstr("it is a folder"));
}

TEST(DataUri, Base64AndPlainContentDecode) {
    // The first four are from RFC 4648.
    EXPECT_EQ(dataUriContent("data:;base64,"), "");
    EXPECT_EQ(dataUriContent("data:;base64,Zg=="), "f");
    EXPECT_EQ(dataUriContent("data:;base64,Zm8="), "fo");
    EXPECT_EQ(dataUriContent("data:image/png;base64,Zm9vYmFy"), "foobar");
    EXPECT_EQ(dataUriContent("DATA:a/b;charset=x;BASE64,Zm9v\r\nYg%3D%3D"), "foob");
    EXPECT_EQ(dataUriContent("data:;base64,+/8"), "\xFB\xFF");
    EXPECT_EQ(dataUriContent("data:,a%20b"), "a b");
    EXPECT_THROW(dataUriContent("data:;base64"), FileError);
}

std::string sceneBytes(const std::string& file, const Limits& limits = {}) {
    const TempFolder folder;
    LoadContext context(folder.write("scene", file), {.limits = limits});
    return readSceneFile(context.file(), context);
}

TEST(Gzip, MembersJoinAndAByteOrderMarkGoes) {
    EXPECT_EQ(sceneBytes(gzipOf("\xEF\xBB\xBFone ") + gzipOf("two") + std::string(4, '\0')), "one two");
}

TEST(Gzip, TheLimitIsExactEvenForWhatShrinksGreatly) {
    const std::string spaces(1'000'000, ' ');
    const std::string file = gzipOf(spaces);
    EXPECT_TRUE(sceneBytes(file, {.decompressedBytes = spaces.size()}) == spaces);
    EXPECT_THAT([&] { sceneBytes(file, {.decompressedBytes = spaces.size() - 1}); },
                ThrowsMessage<LimitError>(HasSubstr("--max-decompressed-bytes")));
}

TEST(Gzip, AFileCutShortIsRefused) {
    const std::string file = gzipOf("some text");
    for (std::size_t size = 2; size < file.size(); ++size) EXPECT_THROW(sceneBytes(file.substr(0, size)), FileError);
}

TEST(LoadContext, WarningsAreGivenOnceAndCannotFlood) {
    std::vector<std::string> logged;
    LoadContext context("scene", {.log = [&](Severity, std::string_view text) { logged.emplace_back(text); }});
    for (const char* message : {"a", "b", "a"}) context.warn(message);
    EXPECT_THAT(logged, ElementsAre("a", "b"));
    for (int i = 0; i < 1000; ++i) context.warn(std::to_string(i));
    EXPECT_EQ(logged.size(), 101U);
    EXPECT_EQ(logged.back(), "scene: further warnings are left out");
}

TEST(LoadContext, TotalsDoNotWrapAround) {
    LoadContext context("scene", {.limits = {.nodes = 10}});
    context.spend(Limit::nodes, 4);
    EXPECT_THROW(context.spend(Limit::nodes, UINT64_MAX), LimitError);
    EXPECT_EQ(context.remaining(Limit::nodes), 6U);
}

TEST(ShadowFields, ValuesThatDoNotFitChangeNothing) {
    for (const auto& field : lightShadowFields()) {
        ShadowOptions options;
        EXPECT_FALSE(field.set(options, "perhaps")) << field.name;
        EXPECT_EQ(field.set(options, -1e30), field.kind == FieldKind::boolean) << field.name;
        EXPECT_EQ(options == ShadowOptions(), field.kind != FieldKind::boolean) << field.name;
    }
}

} // namespace
} // namespace gnomon::test
