#include "app/command.hpp"
#include "app/console.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <cstdlib>
#include <gnomon/error.hpp>
#include <gnomon/version.hpp>
#include <spdlog/fmt/fmt.h>

namespace gnomon::app {
namespace {

using Commands = std::span<const std::unique_ptr<Command>>;

constexpr std::size_t kHelpIndent = 32;
constexpr std::size_t kHelpWidth = 68;

std::string wrapped(std::string text) {
    for (std::size_t start = 0; text.size() - start > kHelpWidth;) {
        const std::size_t space = text.rfind(' ', start + kHelpWidth);
        if (space == std::string::npos || space < start) break;
        text[space] = '\n';
        start = space + 1;
    }
    return text;
}

std::string overview(Commands commands) {
    std::string verbs;
    std::string examples;
    for (const auto& command : commands) {
        const Synopsis synopsis = command->synopsis();
        verbs += fmt::format("  {:<10}{}\n", synopsis.name, synopsis.summary);
        examples += fmt::format("{}\n", synopsis.examples.substr(0, synopsis.examples.find('\n')));
    }
    return fmt::format("Gnomon draws glTF and VRML scenes with many shadow-casting lights.\n\n"
                       "Usage: gnomon COMMAND [OPTIONS]\n"
                       "       gnomon COMMAND --help    every option of a command, with examples\n"
                       "       gnomon SCENE...          the same as gnomon view SCENE...\n"
                       "       gnomon --version\n\n"
                       "Commands:\n{}\nExamples:\n{}\n"
                       "Exit status: 0; 1 if a file, device or comparison failed; 2 for a wrong call.\n",
                       verbs, examples);
}

/// True for an option or a file's name, as opposed to a mistyped word.
bool isOptionOrFile(const std::string& word) {
    std::error_code ignored;
    return word.starts_with('-') || word.find_first_of("./") != std::string::npos ||
           std::filesystem::exists(word, ignored);
}

/// Gives each bare toggle its value, so that `--ground scene.glb` does not take the scene for one.
void completeToggles(const Options& options, std::vector<std::string>& arguments) {
    const auto end = std::ranges::find(arguments, "--");
    for (auto word = arguments.begin(); word != end; ++word) {
        const auto option = std::ranges::find(options.all(), *word, &Option::names);
        if (option == options.all().end() || option->kind != Option::Kind::toggle) continue;
        if (word + 1 == end || (isOptionOrFile(word[1]) && !option->set(word[1]))) *word += "=on";
    }
}

/// `origin` is what the message calls the option.
void setOrThrow(const Option& option, const std::string& origin, std::string_view value) {
    if (!option.set(value)) throw UsageError(fmt::format("{} is \"{}\"; it takes {}", origin, value, option.expected));
}

void readVariables(const Options& options) {
    for (const Option& option : options.all()) {
        const char* value = option.variable.empty() ? nullptr : std::getenv(option.variable.c_str());
        if (value != nullptr && *value != '\0') setOrThrow(option, option.variable, value);
    }
}

void addToParser(CLI::App& parser, const Option& option) {
    if (option.kind == Option::Kind::flag) {
        const auto raise = [&option] { option.set(""); };
        parser.add_flag_callback(option.names, raise, wrapped(option.help))->group(option.group);
        return;
    }
    const CLI::callback_t setEach = [&option](const CLI::results_t& values) {
        const std::string longName = option.names.substr(option.names.rfind(',') + 1);
        for (const std::string& value : values) setOrThrow(option, longName, value);
        return true;
    };
    CLI::Option* added = parser.add_option(option.names, setEach, wrapped(option.help))->group(option.group);
    if (option.kind == Option::Kind::operands) {
        added->expected(1, option.most)
            ->allow_extra_args(option.most != 1)
            ->required(option.least > 0)
            ->option_text(" ");
    } else {
        added->take_all()->type_name(option.placeholder)->option_text(option.placeholder);
    }
}

int parseAndRun(Command& command, std::vector<std::string> arguments) {
    const Synopsis synopsis = command.synopsis();
    Options options;
    command.declare(options);
    CLI::App parser(std::string(synopsis.summary), fmt::format("gnomon {}", synopsis.name));
    parser.footer(fmt::format("Examples:\n{}", synopsis.examples));
    parser.get_formatter()->column_width(kHelpIndent);
    for (const Option& option : options.all()) addToParser(parser, option);

    readVariables(options);
    completeToggles(options, arguments);
    std::ranges::reverse(arguments); // CLI11 takes them from the back.
    try {
        parser.parse(std::move(arguments));
    } catch (const CLI::CallForHelp&) {
        printResult(parser.help());
        return kSuccess;
    } catch (const CLI::ParseError& error) {
        throw UsageError(fmt::format("{}. See gnomon {} --help", error.what(), synopsis.name));
    }
    return command.run();
}

Command* findCommand(Commands commands, std::string_view name) {
    const auto found = std::ranges::find(commands, name, [](const auto& command) { return command->synopsis().name; });
    return found == commands.end() ? nullptr : found->get();
}

int dispatch(Commands commands, std::vector<std::string> arguments) {
    if (arguments.empty()) {
        fmt::print(stderr, "{}", overview(commands));
        return kWrongCall;
    }
    if (arguments.size() == 2 && arguments.front() == "help") arguments = {arguments.back(), "--help"};
    const std::string& first = arguments.front();
    if (Command* command = findCommand(commands, first)) {
        return parseAndRun(*command, {arguments.begin() + 1, arguments.end()});
    }
    if (first == "--version" || first == "--help" || first == "-h" || first == "help") {
        printResult(first == "--version" ? fmt::format("gnomon {}\n", version()) : overview(commands));
        return kSuccess;
    }
    Command* view = findCommand(commands, "view");
    if (view != nullptr && isOptionOrFile(first)) return parseAndRun(*view, std::move(arguments));
    throw UsageError(fmt::format("there is no command \"{}\". See gnomon --help", first));
}

} // namespace

int runCommandLine(Commands commands, std::vector<std::string> arguments) {
    try {
        return dispatch(commands, std::move(arguments));
    } catch (const std::exception& error) {
        standardErrorLog()(Severity::error, describeError(error));
        return dynamic_cast<const UsageError*>(&error) != nullptr ? kWrongCall : kFailure;
    }
}

} // namespace gnomon::app
