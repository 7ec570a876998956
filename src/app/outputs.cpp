#include "app/outputs.hpp"

#include <algorithm>
#include <array>
#include <gnomon/error.hpp>
#include <spdlog/fmt/fmt.h>
#include <unistd.h>

namespace gnomon::app {
namespace {

struct ProductOption {
    Product product;
    const char* names;
    std::string_view endings; ///< Each is followed by a space.
    const char* help;
};

constexpr std::array kProductOptions{
    ProductOption{Product::color, "-o,--output", ".png .jpg .jpeg .exr ",
                  "The picture: .png, .jpg, linear .exr, or - for raw RGBA on standard output. Any output's name may "
                  "hold {name}, {folder}, {index}, {camera} and {frame}, padded as in {frame:04}."},
    ProductOption{Product::depth, "--depth", ".exr ", "Metres along the camera's axis, as .exr."},
    ProductOption{Product::normals, "--normals", ".exr .png ", "World-space normals, as .exr or .png."},
    ProductOption{Product::ids, "--ids", ".png .exr ",
                  "Node ids, as .png or .exr, and their names beside it as .json."},
    ProductOption{Product::visibility, "--visibility", ".png .exr ",
                  "Share of the light that arrives, as .png or .exr."},
    ProductOption{Product::camera, "--camera-json", ".json ", "The camera's matrices, as .json."},
    ProductOption{Product::reference, "--reference", ".png ", "Fails unless the picture matches this .png."},
    ProductOption{Product::heatMap, "--diff", ".png ", "Writes the heat map here, pass or fail."},
};

bool isStream(Product product, const OutputPattern& pattern) {
    return product == Product::color && pattern.text() == kStandardOutput;
}

void requireField(bool needed, bool present, const OutputPattern& pattern, std::string_view field) {
    if (!needed || present) return;
    throw UsageError(
        fmt::format("\"{}\" needs {} in it, or each picture would replace the last", pattern.text(), field));
}

} // namespace

void checkFormat(Product product, const std::filesystem::path& path) {
    const std::string_view endings = std::ranges::find(kProductOptions, product, &ProductOption::product)->endings;
    const std::string ending = endingOf(path);
    std::error_code ignored;
    // A device or pipe with no ending takes the first format.
    if (ending.empty() ? is_other(status(path, ignored)) : endings.find(ending + ' ') != std::string_view::npos) return;
    throw UsageError(
        fmt::format("\"{}\" must end in one of: {}", path.string(), endings.substr(0, endings.size() - 1)));
}

void Outputs::declare(Options& options) {
    declareProducts(options, false);
}

void Outputs::declareReference(Options& options) {
    declareProducts(options, true);
}

void Outputs::declareProducts(Options& options, bool forReference) {
    for (const ProductOption& option : kProductOptions) {
        if ((option.product >= Product::reference) != forReference) continue;
        const auto set = [this, &option](std::string_view text) {
            patterns_.insert_or_assign(option.product, OutputPattern(std::string(text)));
            return !text.empty();
        };
        options.add({option.names, "FILE", option.help, set, "a file name"});
    }
}

void Outputs::check(bool manyCameras, bool manyFrames) const {
    if (patterns_.empty()) throw UsageError("there is nothing to write; name a picture with -o OUT.png");
    if (has(Product::heatMap) && !has(Product::reference)) throw UsageError("--diff needs --reference");
    if (streams() && has(Product::reference)) throw UsageError("-o - and --reference both need standard output");
    if (streams() && isatty(STDOUT_FILENO) == 1)
        throw UsageError("-o - writes raw pixels; send them to a pipe or file");
    for (const auto& [product, pattern] : patterns_) {
        if (isStream(product, pattern)) continue;
        checkFormat(product, pattern.text());
        requireField(manyCameras, pattern.variesByCamera(), pattern, "{camera}");
        requireField(manyFrames, pattern.variesByFrame(), pattern, "{frame:04}");
    }
}

bool Outputs::streams() const {
    return has(Product::color) && isStream(Product::color, patterns_.at(Product::color));
}

bool Outputs::any(bool (OutputPattern::*test)() const) const {
    return std::ranges::any_of(patterns_, [test](const auto& entry) { return (entry.second.*test)(); });
}

ProductFiles Outputs::files(const NameParts& parts) const {
    ProductFiles files;
    for (const auto& [product, pattern] : patterns_) {
        if (!isStream(product, pattern)) files[product] = pattern.expand(parts);
    }
    if (has(Product::ids))
        files[Product::idNames] = std::filesystem::path(files[Product::ids]).replace_extension("json");
    return files;
}

Passes Outputs::passes() const {
    const bool linear = has(Product::color) && endingOf(patterns_.at(Product::color).text()) == ".exr";
    return {.color = (has(Product::color) && !linear) || has(Product::reference),
            .linear = linear,
            .depth = has(Product::depth),
            .normals = has(Product::normals),
            .ids = has(Product::ids),
            .visibility = has(Product::visibility)};
}

} // namespace gnomon::app
