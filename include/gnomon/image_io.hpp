#pragma once
#include <cstdint>
#include <filesystem>
#include <glm/vec3.hpp>
#include <gnomon/image.hpp>
#include <map>
#include <string>

// Files are written whole or not at all. Every function throws `FileError` if it cannot read or write.
namespace gnomon {

/// A PNG's text. A key is 1 to 79 printable ASCII characters. In a value, control characters are escaped.
using Metadata = std::map<std::string, std::string>;

/// Writes an 8-bit PNG, with alpha only if some pixel needs it. The same picture gives the same bytes.
void savePng(const std::filesystem::path& path, const Image& image, const Metadata& metadata = {});
/// Writes a JPEG of `quality` 1 to 100, with full-resolution colour. What is transparent is laid over white.
void saveJpeg(const std::filesystem::path& path, const Image& image, int quality = 92);
/// Writes an OpenEXR file with 32-bit channels R, G, B and A. Colours are multiplied by alpha, as the format requires.
void saveExr(const std::filesystem::path& path, const HdrImage& image);
/// Writes an OpenEXR file with 32-bit channels R, G and B, for x, y and z.
void saveExr(const std::filesystem::path& path, const Raster<glm::vec3>& vectors);
/// Writes an OpenEXR file with one 32-bit channel, Y.
void saveExr(const std::filesystem::path& path, const Raster<float>& values);

/// Reads a PNG, JPEG or other picture that a scene could use as a texture.
Image loadImage(const std::filesystem::path& path);
/// Reads a PNG's text. Other kinds of picture have none.
Metadata loadMetadata(const std::filesystem::path& path);

} // namespace gnomon
