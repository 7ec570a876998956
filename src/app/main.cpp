#include "app/command.hpp"
#include "app/heap.hpp"
#include "app/interrupt.hpp"
#include "app/viewer/commands.hpp"

#include <array>
#include <cstdlib>

int main(int argc, char** argv) {
    using namespace gnomon::app;
    handleInterrupts();
    preferHugePages();
    // Mesa would otherwise complain of each device that is tried and passed over.
    setenv("EGL_LOG_LEVEL", "fatal", 0);
    const std::array commands{renderCommand(), viewCommand(),    demoCommand(),
                              benchCommand(),  compareCommand(), infoCommand()};
    return runCommandLine(commands, {argv + 1, argv + argc});
}
