#include "assets/image_decode.hpp"

#include "assets/files.hpp"
#include "assets/image_codecs.hpp"

#include <algorithm>
#include <gnomon/error.hpp>
#include <tbb/parallel_for_each.h>

namespace gnomon {
namespace {

struct DecodeJob {
    std::string_view file;
    DecodedImage* result = nullptr;
    glm::ivec2 size{0};
};

std::uint64_t pixelCount(glm::ivec2 size) {
    if (size.x <= 0 || size.y <= 0) throw FileError("the image has no pixels");
    return std::uint64_t(size.x) * std::uint64_t(size.y);
}

/// Runs `step`, and gives the message of a `FileError` other than `LimitError`.
template <class Step> std::string problemOf(Step step) {
    try {
        step();
        return {};
    } catch (const LimitError&) {
        throw;
    } catch (const FileError& error) {
        return error.what();
    }
}

void runDecodeJob(const DecodeJob& job) {
    std::string problem = problemOf([&] {
        const ImageCodec& codec = codecOf(job.file);
        if (pixelCount(job.size) / codec.mostPixelsPerByte > job.file.size()) throw FileError("the image is cut short");
        *job.result = codec.decode(job.file, job.size);
    });
    if (!problem.empty()) job.result->problem = std::move(problem);
}

} // namespace

std::vector<DecodedImage> decodeImages(std::span<const std::string_view> files, LoadContext& context) {
    std::vector<DecodedImage> images(files.size());
    std::vector<DecodeJob> jobs;
    for (std::size_t i = 0; i < files.size(); ++i) {
        images[i].problem = problemOf([&] {
            const glm::ivec2 size = codecOf(files[i]).size(files[i]);
            context.spend(Limit::imagePixels, pixelCount(size));
            jobs.push_back({files[i], &images[i], size});
        });
    }
    if (jobs.size() == 1) {
        runDecodeJob(jobs.front()); // Not worth starting threads for.
    } else if (!jobs.empty()) {
        tbb::parallel_for_each(jobs, runDecodeJob);
    }
    return images;
}

DecodedImage decodeImage(std::string_view file, LoadContext& context) {
    return decodeImages({&file, 1}, context).front();
}

HdrImage readHdr(const std::filesystem::path& path, const Limits& limits) {
    LoadContext context(path, {.limits = limits, .log = {}});
    const std::string file = readFile(path, context);
    HdrImage image;
    const std::string problem = problemOf([&] {
        context.spend(Limit::imagePixels, pixelCount(radianceSize(file)));
        image = decodeRadiance(file);
    });
    if (!problem.empty()) throw FileError(path.string() + ": " + problem);
    return image;
}

} // namespace gnomon
