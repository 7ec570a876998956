#include "app/command.hpp"
#include "app/console.hpp"
#include "app/input_files.hpp"
#include "app/interrupt.hpp"
#include "app/outputs.hpp"
#include "app/tolerance_options.hpp"

namespace gnomon::app {
namespace {

class CompareCommand final : public Command {
public:
    [[nodiscard]] Synopsis synopsis() const override {
        return {"compare", "Check a picture against a reference.",
                R"(  gnomon compare new.png expected.png --diff heat.png
  gnomon compare new.png expected.png --exact)"};
    }

    void declare(Options& options) override {
        options.files("ACTUAL", files_, 1, 1, "The picture to check.");
        options.files("REFERENCE", files_, 1, 1, "What it should look like.");
        options.path("--diff", "FILE", heatMap_,
                     "Writes the heat map here, pass or fail. Default: ACTUAL.diff.png, on failure.");
        tolerance_.declare(options);
    }

    int run() override {
        const std::filesystem::path& actual = files_.front();
        ReferenceOptions options = tolerance_.resolve();
        options.evidence = actual;
        options.saveActual = false;
        options.heatMap = heatMap_;

        InputFiles inputs;
        inputs.add(files_);
        if (heatMap_.empty()) {
            inputs.refuse(std::filesystem::path(actual).replace_extension("diff.png"));
        } else {
            checkFormat(Product::heatMap, heatMap_);
            inputs.checkOutput(heatMap_);
        }

        const Picture picture{loadImage(actual), loadMetadata(actual)};
        const Uninterrupted whole;
        const Verdict verdict = checkReference(picture, files_.back(), options);
        printResult(verdict.report);
        return verdict.passed ? kSuccess : kFailure;
    }

private:
    std::vector<std::filesystem::path> files_;
    std::filesystem::path heatMap_;
    ToleranceOptions tolerance_;
};

} // namespace

std::unique_ptr<Command> compareCommand() {
    return std::make_unique<CompareCommand>();
}

} // namespace gnomon::app
