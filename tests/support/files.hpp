#pragma once
#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <gnomon/error.hpp>
#include <gnomon/image.hpp>
#include <memory>
#include <sstream>
#include <string>
#include <tinyexr.h>
#include <vector>

namespace gnomon::test {

/// A file's bytes; none if it is not there.
inline std::string contentOf(const std::filesystem::path& path) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return bytes.str();
}

/// The files at any depth in `folder`, sorted.
inline std::vector<std::string> filesIn(const std::filesystem::path& folder) {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        if (!entry.is_directory()) names.push_back(entry.path().lexically_relative(folder).string());
    }
    std::ranges::sort(names);
    return names;
}

/// A single channel is repeated in all four.
inline HdrImage readExr(const std::filesystem::path& path) {
    float* values = nullptr;
    int width = 0;
    int height = 0;
    if (LoadEXR(&values, &width, &height, path.c_str(), nullptr) != TINYEXR_SUCCESS) throw FileError(path.string());
    const std::unique_ptr<float, void (*)(void*)> owner(values, std::free);
    HdrImage image(width, height);
    std::copy_n(reinterpret_cast<const glm::vec4*>(values), image.pixels.size(), image.pixels.begin());
    return image;
}

} // namespace gnomon::test
