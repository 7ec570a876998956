#include "app/program.hpp"

#include <sys/wait.h>

namespace gnomon::test {

Json boxOnFloor() {
    return Json::parse(contentOf(GNOMON_SOURCE "/tests/data/box_on_floor.gltf"));
}

Program::Program() {
    write("scene.gltf", boxOnFloor());
}

Outcome Program::shell(const std::string& command) const {
    const std::string script = R"(unset "${!GNOMON_@}" "${!OPENGLCONTEXT_@}"
        PATH=$(dirname "$1"):$PATH
        cd "$2"
        exec >"$3/out" 2>"$3/err" </dev/null
        )" + command;
    const TempFolder streams;
    std::ostringstream call;
    call << "bash " << streams.write("script", script) << " \"" GNOMON_PROGRAM "\" " << folder.path() << ' '
         << streams.path();
    const int status = std::system(call.str().c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), contentOf(streams / "out"),
            contentOf(streams / "err")};
}

Outcome Program::tryRender(const std::string& arguments) const {
    return shell(kRender + arguments);
}

void Program::render(const std::string& arguments) const {
    const Outcome outcome = tryRender(arguments);
    EXPECT_TRUE(endsWith(outcome, 0)) << arguments;
    EXPECT_EQ(outcome.err, "") << arguments;
}

testing::AssertionResult endsWith(const Outcome& outcome, int status, const std::string& words) {
    if (outcome.status == status && outcome.err.find(words) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "wanted status " << status << " and \"" << words << "\", but got "
                                       << outcome.status << ":\n"
                                       << outcome.err << outcome.out.substr(0, 1000);
}

} // namespace gnomon::test
