#pragma once
#include "gltf/accessors.hpp"
#include "gltf/document.hpp"

#include <map>
#include <string>
#include <string_view>

namespace gnomon::gltf {

/// A document's binary data. Each file is read, and each view checked and decompressed, when first asked for.
/// What it returns lasts as long as it does. Its functions throw `Malformed` or `LimitError`.
class Buffers {
public:
    Buffers(const Document& document, LoadContext& context);

    /// The bytes of a bufferView.
    std::string_view view(int index);

    /// An accessor whose elements have from `narrowest` to `widest` components, as `use` needs.
    Accessor accessor(int index, std::string_view use, std::size_t narrowest, std::size_t widest);

    /// Accounts for `bytes` that are about to be made from the data. Accessors with no view, and ones used
    /// again and again, make much from little: what is beyond a small multiple counts as decompressed.
    void spendCopy(std::uint64_t bytes);

private:
    std::string_view buffer(int index);
    std::string_view fetch(int index);
    std::string_view range(int buffer, std::size_t offset, std::size_t length, int view);
    std::string_view decompressed(int index, const tinygltf::Value& packed);
    const char* elements(int accessor, int view, std::size_t offset, std::uint64_t length);
    Accessor::Sparse sparsePart(const Accessor& accessor);

    const Document& document_;
    LoadContext& context_;
    std::map<int, std::string_view> buffers_;
    std::map<std::string, std::string> files_; // By real path, as many buffers may name one file.
    std::map<int, std::string> embedded_;
    std::map<int, std::string> decompressed_;
    std::uint64_t freeCopyBytes_ = 0;
};

} // namespace gnomon::gltf
