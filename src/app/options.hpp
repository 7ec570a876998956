#pragma once
#include <cstdint>
#include <filesystem>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gnomon::app {

/// One thing that a command line may say. It keeps the parser's headers out of the commands.
struct Option {
    enum class Kind {
        value,    ///< Followed by its value. Given twice, it is set twice.
        flag,     ///< Takes no value.
        toggle,   ///< Takes a value, or means "on" without one.
        operands, ///< The words that are not options.
    };
    std::string names;       ///< Such as "-o,--output". For operands, what the help calls them.
    std::string placeholder; ///< Stands for the value in the help.
    std::string help;
    /// Takes a value, or returns false if it is not what `expected` describes.
    std::function<bool(std::string_view)> set;
    std::string expected{};
    Kind kind = Kind::value;
    int least = 0; ///< Operands.
    int most = 0;  ///< Operands.
    std::string group{};
    std::string variable{}; ///< An environment variable that gives the value unless the option does.
};

/// The closed range in which a number must lie.
struct Interval {
    double min = std::numeric_limits<double>::lowest();
    double max = std::numeric_limits<double>::max();
};

/// The finite numbers that make up the whole of `text`, between any of `separators`. Empty if there is anything else.
std::vector<double> parseNumbers(std::string_view text, std::string_view separators = ", \t\r\n");

/// `parseNumbers`, for whole numbers from 0 that fit an int.
std::vector<int> parseCounts(std::string_view text, std::string_view separators = "");

/// A command's options. The variables that they fill must outlive it.
class Options {
public:
    static constexpr int kAnyNumber = -1;

    /// Starts a heading in the help.
    void group(std::string heading) { group_ = std::move(heading); }
    void add(Option option);
    /// Lets an environment variable stand in for the option added last.
    void orVariable(const std::string& variable);

    void files(std::string name, std::vector<std::filesystem::path>& target, int least, int most, std::string help);
    void flag(std::string names, bool& target, std::string help);
    void text(std::string names, std::string placeholder, std::string& target, std::string help);
    void path(std::string names, std::string placeholder, std::filesystem::path& target, std::string help);
    void count(std::string names, int& target, int least, int most, std::string help);
    void number(std::string names, std::string placeholder, std::optional<double>& target, Interval range,
                std::string help);
    /// One of the `Limits`. The help gains its default.
    void limit(std::string names, std::uint64_t& target, const std::string& help);

    [[nodiscard]] std::span<const Option> all() const { return options_; }

private:
    std::vector<Option> options_;
    std::string group_ = "Options";
};

} // namespace gnomon::app
