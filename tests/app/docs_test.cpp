#include "app/program.hpp"

#include <gnomon/output.hpp>
#include <gnomon/reference.hpp>
#include <gnomon/settings_table.hpp>

namespace gnomon::test {
namespace {

using Docs = Program;

constexpr std::string_view kGeneratedMark = "<!-- Generated";

std::string settingsTables() {
    std::ostringstream page;
    std::string group;
    for (const Setting& setting : settingsTable()) {
        if (std::exchange(group, setting.group) != setting.group) {
            page << "\n## " << group << "\n\n| Flag | Takes | Default | Variables | Meaning |\n|---|---|---|---|---|\n";
        }
        page << "| `--" << setting.name << "` | " << setting.values << " | " << setting.print({}) << " |";
        for (const std::string& variable : setting.variables) page << " `" << variable << '`';
        page << " | " << setting.help << " |\n";
    }
    return page.str();
}

TEST_F(Docs, TheSettingsPageFollowsTheTable) {
    const std::filesystem::path path = GNOMON_SOURCE "/docs/settings.md";
    const std::string page = contentOf(path);
    const std::string expected = page.substr(0, page.find('\n', page.find(kGeneratedMark)) + 1) + settingsTables();
    if (updateRequested()) saveFile(path, expected);
    EXPECT_EQ(contentOf(path), expected) << "Run the tests with GNOMON_UPDATE_REFERENCES=1";
}

TEST_F(Docs, EveryFlagInTheHelpIsInTheManual) {
    std::string manual;
    for (const auto& page : std::filesystem::directory_iterator(GNOMON_SOURCE "/docs")) {
        if (page.path().extension() == ".md") manual += contentOf(page.path());
    }
    std::istringstream flags(shell("gnomon --help | sed -n '/^Commands:/,/^$/s/^  \\([a-z]*\\) .*/\\1/p' |"
                                   "xargs -I VERB gnomon VERB --help | grep -o -e '--[a-z-]*' | sort -u")
                                 .out);
    int count = 0;
    for (std::string flag; flags >> flag; ++count) EXPECT_NE(manual.find(flag), std::string::npos) << flag;
    EXPECT_GT(count, 50);
}

} // namespace
} // namespace gnomon::test
