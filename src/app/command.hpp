#pragma once
#include "app/options.hpp"

#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace gnomon::app {

constexpr int kSuccess = 0;
constexpr int kFailure = 1;   ///< A file, a device or a comparison failed.
constexpr int kWrongCall = 2; ///< What a `UsageError` becomes.

/// What the help says of a command.
struct Synopsis {
    std::string_view name;
    std::string_view summary;  ///< One line.
    std::string_view examples; ///< Lines, indented by two spaces.
};

/// A verb of the program. `main` lists them.
class Command {
public:
    Command() = default;
    virtual ~Command() = default;
    Command(const Command&) = delete;
    Command& operator=(const Command&) = delete;

    [[nodiscard]] virtual Synopsis synopsis() const = 0;
    /// Called once, before `run`.
    virtual void declare(Options& options) = 0;
    /// Returns the exit status. An exception is reported, and becomes one.
    virtual int run() = 0;
};

std::unique_ptr<Command> renderCommand();
std::unique_ptr<Command> benchCommand();
std::unique_ptr<Command> compareCommand();
std::unique_ptr<Command> infoCommand();

/// Runs the command that `arguments` name, or "view" if they start with a file, and returns the exit status.
int runCommandLine(std::span<const std::unique_ptr<Command>> commands, std::vector<std::string> arguments);

} // namespace gnomon::app
