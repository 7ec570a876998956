#include "app/options.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <spdlog/fmt/fmt.h>

namespace gnomon::app {
namespace {

bool isWhole(double number, double most) {
    return number >= 0.0 && number <= most && number == std::floor(number);
}

template <class Text> auto assignText(Text& target) {
    return [&target](std::string_view text) {
        target = text;
        return !text.empty();
    };
}

std::string describe(Interval range) {
    if (range.min == Interval{}.min) return "a number";
    if (range.max == Interval{}.max) return fmt::format("a number from {}", range.min);
    return fmt::format("a number from {} to {}", range.min, range.max);
}

} // namespace

std::vector<double> parseNumbers(std::string_view text, std::string_view separators) {
    std::vector<double> numbers;
    for (std::size_t start = 0; (start = text.find_first_not_of(separators)) != std::string_view::npos;) {
        std::string_view word = text.substr(start, text.find_first_of(separators, start) - start);
        text.remove_prefix(start + word.size());
        if (word.starts_with('+')) word.remove_prefix(1);
        double number = 0.0;
        const char* const end = std::to_address(word.end());
        const auto result = std::from_chars(std::to_address(word.begin()), end, number);
        if (result.ec != std::errc() || result.ptr != end || !std::isfinite(number)) return {};
        numbers.push_back(number);
    }
    return numbers;
}

std::vector<int> parseCounts(std::string_view text, std::string_view separators) {
    std::vector<int> counts;
    for (const double number : parseNumbers(text, separators)) {
        if (!isWhole(number, std::numeric_limits<int>::max())) return {};
        counts.push_back(static_cast<int>(number));
    }
    return counts;
}

void Options::add(Option option) {
    option.group = group_;
    options_.push_back(std::move(option));
}

void Options::orVariable(const std::string& variable) {
    options_.back().variable = variable;
    options_.back().help += fmt::format(" Also ${}.", variable);
}

void Options::files(std::string name, std::vector<std::filesystem::path>& target, int least, int most,
                    std::string help) {
    const auto append = [&target](std::string_view text) { return !target.emplace_back(text).empty(); };
    add({std::move(name), "", std::move(help), append, "a file name", Option::Kind::operands, least, most});
}

void Options::flag(std::string names, bool& target, std::string help) {
    const auto raise = [&target](std::string_view /*text*/) { return target = true; };
    add({std::move(names), "", std::move(help), raise, "", Option::Kind::flag});
}

void Options::text(std::string names, std::string placeholder, std::string& target, std::string help) {
    add({std::move(names), std::move(placeholder), std::move(help), assignText(target), "some text"});
}

void Options::path(std::string names, std::string placeholder, std::filesystem::path& target, std::string help) {
    add({std::move(names), std::move(placeholder), std::move(help), assignText(target), "a path"});
}

void Options::count(std::string names, int& target, int least, int most, std::string help) {
    const auto set = [&target, least, most](std::string_view text) {
        const std::vector<int> counts = parseCounts(text);
        if (counts.size() != 1) return false;
        target = counts.front();
        return target >= least && target <= most;
    };
    add({std::move(names), "N", std::move(help), set, fmt::format("a whole number from {} to {}", least, most)});
}

void Options::number(std::string names, std::string placeholder, std::optional<double>& target, Interval range,
                     std::string help) {
    const auto set = [&target, range](std::string_view text) {
        const std::vector<double> numbers = parseNumbers(text, " ");
        if (numbers.size() != 1) return false;
        target = numbers.front();
        return *target >= range.min && *target <= range.max;
    };
    add({std::move(names), std::move(placeholder), std::move(help), set, describe(range)});
}

void Options::limit(std::string names, std::uint64_t& target, const std::string& help) {
    const auto set = [&target](std::string_view text) {
        const std::vector<double> numbers = parseNumbers(text, "");
        if (numbers.size() != 1 || !isWhole(numbers.front(), 1e18)) return false;
        target = static_cast<std::uint64_t>(numbers.front());
        return true;
    };
    add({std::move(names), "N", fmt::format("{} Default: {}.", help, target), set,
         "a whole number, such as 500 or 4e9"});
}

} // namespace gnomon::app
