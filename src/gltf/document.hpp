#pragma once
#include "assets/load_context.hpp"

#include <cstdint>
#include <glm/vec4.hpp>
#include <string>
#include <string_view>
#include <tiny_gltf.h>
#include <vector>

namespace gnomon::gltf {

/// A buffer or an image, before its bytes are found.
struct Source {
    std::string uri;
    std::size_t byteLength = 0; ///< Of a buffer.
    int view = -1;              ///< Of an image.
};

/// A parsed file whose types and indices have been checked. Its byte ranges have not.
struct Document {
    tinygltf::Model model; ///< With no buffers or images.
    std::vector<Source> buffers;
    std::vector<Source> images;
    std::string_view binaryChunk; ///< Of a .glb: part of the bytes given to `parseDocument`.
};

/// Parses a .gltf or .glb file, and reads no other. Throws `Malformed` or `LimitError`.
Document parseDocument(std::string_view bytes, LoadContext& context);

/// The entry of one of the model's lists that a checked index names.
template <class List> decltype(auto) entry(List& list, int index) {
    return list[std::size_t(index)];
}

/// What stands at `path`, whose keys are parted by "/", or a null value.
const tinygltf::Value& find(const tinygltf::Value& from, std::string_view path);
/// The same, where the path begins with an extension's name.
const tinygltf::Value& find(const tinygltf::ExtensionMap& from, std::string_view path);

/// A list's entries, or none for a null value.
inline const tinygltf::Value::Array& entries(const tinygltf::Value& list) {
    return list.Get<tinygltf::Value::Array>();
}
/// An index, or -1 for a null value.
inline int indexOf(const tinygltf::Value& value) {
    return value.IsNumber() ? value.GetNumberAsInt() : -1;
}
/// A count or offset, or 0 for a null value. tinygltf keeps those from 2^31 up as negative.
inline std::size_t sizeOf(const tinygltf::Value& value) {
    return std::uint32_t(value.GetNumberAsInt());
}
/// A number, or `fallback` for a null value.
inline float numberOr(const tinygltf::Value& value, float fallback) {
    return value.IsNumber() ? float(value.GetNumberAsDouble()) : fallback;
}
/// A list of numbers, or `fallback` for a null value.
template <int kLength>
glm::vec<kLength, float> numberOr(const tinygltf::Value& list, glm::vec<kLength, float> fallback) {
    for (int i = 0; i < kLength && list.IsArray(); ++i) fallback[i] = numberOr(list.Get(i), fallback[i]);
    return fallback;
}

} // namespace gnomon::gltf
