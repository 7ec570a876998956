#pragma once
#include "app/input_files.hpp"
#include "app/render_job.hpp"

#include <unordered_set>

namespace gnomon::app {

/// Makes sure, before a picture is rendered, that its files can be written and that nothing is lost by it.
class OutputGuard {
public:
    /// Throws `UsageError` if two scenes or products would share a file, and whatever `prepare` would for
    /// names without fields.
    explicit OutputGuard(const RenderJob& job);

    /// Tells it what a scene turned out to read.
    void addInputs(std::span<const std::filesystem::path> files) { inputs_.add(files); }
    /// Makes the folders that a pattern calls for. Throws `UsageError` for a file that is an input or was
    /// written before, and `FileError` for one that cannot be written.
    void prepare(const ProductFiles& files);

private:
    [[nodiscard]] bool writes(Product product) const { return product != Product::reference || job_.reference.update; }
    void claim(const ProductFiles& files);
    void check(const ProductFiles& files);
    void learnEveryInput();

    const RenderJob& job_;
    bool makesFolders_;
    InputFiles inputs_;
    bool knowsEveryInput_;
    std::unordered_set<std::string> claimed_;
};

} // namespace gnomon::app
