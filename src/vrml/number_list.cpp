#include "vrml/number_list.hpp"

#include "vrml/lexer.hpp"

#include <algorithm>
#include <atomic>
#include <charconv>
#include <cmath>
#include <numeric>
#include <oneapi/tbb/parallel_for.h>
#include <span>

namespace gnomon::vrml {
namespace {

constexpr std::size_t kPieceBytes = std::size_t(1) << 18U;

std::size_t countTokens(std::string_view text) {
    // Blocks of a fixed length, with no branches, are what compilers vectorise.
    constexpr std::size_t kBlock = 128;
    const auto startsAt = [&](std::size_t i) {
        return std::uint8_t(int(isBlank(text[i - 1])) > int(isBlank(text[i])));
    };
    std::size_t count = text.empty() || isBlank(text.front()) ? 0 : 1;
    std::size_t next = 1;
    for (; next + kBlock <= text.size(); next += kBlock) {
        std::uint8_t inBlock = 0;
        for (std::size_t i = 0; i < kBlock; ++i) inBlock += startsAt(next + i);
        count += inBlock;
    }
    for (; next < text.size(); ++next) count += startsAt(next);
    return count;
}

/// `numbers` has room for exactly the tokens of `text`.
template <class Number> bool parseTokens(std::string_view text, std::span<Number> numbers) {
    const char* next = text.data();
    const char* const end = next + text.size();
    for (Number& number : numbers) {
        while (isBlank(*next)) ++next;
        const auto [stop, error] = std::from_chars(next, end, number);
        if (error != std::errc() || (stop != end && !isBlank(*stop)) || !std::isfinite(number)) return false;
        next = stop;
    }
    return true;
}

std::vector<std::string_view> splitAtBlanks(std::string_view text) {
    std::vector<std::string_view> pieces;
    while (!text.empty()) {
        std::size_t length = std::min(kPieceBytes, text.size());
        while (length < text.size() && !isBlank(text[length])) ++length;
        pieces.push_back(text.substr(0, length));
        text.remove_prefix(length);
    }
    return pieces;
}

} // namespace

template <class Number> std::optional<std::vector<Number>> parsePlainList(std::string_view text) {
    std::vector<Number> numbers;
    if (text.size() <= kPieceBytes) {
        numbers.resize(countTokens(text));
        return parseTokens<Number>(text, numbers) ? std::optional(std::move(numbers)) : std::nullopt;
    }
    const std::vector<std::string_view> pieces = splitAtBlanks(text);
    std::vector<std::size_t> starts(pieces.size() + 1);
    tbb::parallel_for(std::size_t(0), pieces.size(), [&](std::size_t i) { starts[i + 1] = countTokens(pieces[i]); });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    numbers.resize(starts.back());
    std::atomic<bool> plain = true;
    tbb::parallel_for(std::size_t(0), pieces.size(), [&](std::size_t i) {
        if (!parseTokens(pieces[i], std::span(numbers).subspan(starts[i], starts[i + 1] - starts[i]))) plain = false;
    });
    return plain ? std::optional(std::move(numbers)) : std::nullopt;
}

template std::optional<std::vector<float>> parsePlainList(std::string_view text);
template std::optional<std::vector<std::int32_t>> parsePlainList(std::string_view text);

} // namespace gnomon::vrml
