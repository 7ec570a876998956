#pragma once
#include "app/options.hpp"
#include "app/output_pattern.hpp"

#include <gnomon/renderer.hpp>
#include <map>

namespace gnomon::app {

/// A file that goes with each picture, in the order of writing.
enum class Product { color, depth, normals, ids, idNames, visibility, camera, reference, heatMap };

/// Where the products of one picture go.
using ProductFiles = std::map<Product, std::filesystem::path>;

/// As the colour's file, it sends raw pixels to standard output.
constexpr std::string_view kStandardOutput = "-";

/// The name patterns of the products that were asked for.
class Outputs {
public:
    void declare(Options& options);
    void declareReference(Options& options);
    /// Throws `UsageError` unless each product has a format, and a name for each camera and frame that there will be.
    void check(bool manyCameras, bool manyFrames) const;

    [[nodiscard]] bool has(Product product) const { return patterns_.contains(product); }
    [[nodiscard]] bool streams() const;
    /// True if `test`, such as `OutputPattern::variesByScene`, holds for some pattern.
    [[nodiscard]] bool any(bool (OutputPattern::*test)() const) const;
    /// Leaves out standard output.
    [[nodiscard]] ProductFiles files(const NameParts& parts) const;
    /// What the renderer must return.
    [[nodiscard]] Passes passes() const;

private:
    void declareProducts(Options& options, bool forReference);

    std::map<Product, OutputPattern> patterns_;
};

/// Throws `UsageError` unless the file's ending names a format that `product` can take.
void checkFormat(Product product, const std::filesystem::path& path);

} // namespace gnomon::app
