#include "gltf/buffers.hpp"

#include "assets/files.hpp"
#include "assets/uri.hpp"
#include "core/text.hpp"
#include "gltf/faults.hpp"

#include <meshoptimizer.h>

namespace gnomon::gltf {
namespace {

// A strip of byte indices grows the most: each becomes three of four bytes.
constexpr std::uint64_t kFreeCopiesOfData = 12;
constexpr std::size_t kChunkPadding = 3;

bool isBufferFile(const std::filesystem::path& path) {
    const std::string ending = lowerCase(path.extension().string());
    return ending == ".bin" || ending == ".glbin" || ending == ".glbuf";
}

// meshoptimizer asserts these.
bool meshoptLayoutFits(std::string_view mode, std::string_view filter, std::size_t count, std::size_t stride) {
    constexpr std::size_t kWidestVertex = 256;
    if (mode != "ATTRIBUTES") {
        return (stride == 2 || stride == 4) && (mode == "INDICES" || count % 3 == 0) &&
               (filter.empty() || filter == "NONE");
    }
    if (filter == "OCTAHEDRAL") return stride == 4 || stride == 8;
    if (filter == "QUATERNION") return stride == 8;
    return stride > 0 && stride <= kWidestVertex && stride % 4 == 0;
}

} // namespace

Buffers::Buffers(const Document& document, LoadContext& context) : document_(document), context_(context) {}

std::string_view Buffers::fetch(int index) {
    const std::string& uri = entry(document_.buffers, index).uri;
    if (uri.empty()) return index == 0 ? document_.binaryChunk : std::string_view();
    try {
        if (isDataUri(uri)) return embedded_[index] = dataUriContent(uri);
        // Any file's bytes would pass for vertices, so only its name can tell that it is meant as a buffer.
        const std::filesystem::path path = resolveUri(uri, context_.file(), context_);
        std::error_code error;
        const std::filesystem::path real = std::filesystem::canonical(path, error);
        if (!isBufferFile(path)) throw FileError(path.string() + " is not a .bin file");
        if (const auto known = files_.find(real.string()); known != files_.end()) return known->second;
        return files_[real.string()] = readFile(path, context_);
    } catch (const LimitError&) {
        throw;
    } catch (const FileError& error) {
        fail("buffers[{}].uri: {}", index, error.what());
    }
}

std::string_view Buffers::buffer(int index) {
    if (const auto known = buffers_.find(index); known != buffers_.end()) return known->second;
    const std::size_t files = files_.size();
    const std::string_view bytes = fetch(index);
    const std::size_t stated = entry(document_.buffers, index).byteLength;
    if (bytes.size() + kChunkPadding < stated) {
        fail("buffers[{}]: is cut short: it has {} of its {} bytes", index, bytes.size(), stated);
    }
    const bool fresh = files_.size() > files || embedded_.contains(index) || index == 0;
    if (fresh) freeCopyBytes_ += bytes.size() * kFreeCopiesOfData;
    return buffers_[index] = bytes;
}

std::string_view Buffers::range(int buffer, std::size_t offset, std::size_t length, int view) {
    const std::string_view bytes = this->buffer(buffer);
    if (offset + length > bytes.size()) {
        fail("bufferViews[{}]: ends at byte {}, but buffers[{}] has {}", view, offset + length, buffer, bytes.size());
    }
    return bytes.substr(offset, length);
}

std::string_view Buffers::decompressed(int index, const tinygltf::Value& packed) {
    if (const auto known = decompressed_.find(index); known != decompressed_.end()) return known->second;
    const auto& mode = find(packed, "mode").Get<std::string>();
    const auto& filter = find(packed, "filter").Get<std::string>();
    const std::size_t count = sizeOf(find(packed, "count"));
    const std::size_t stride = sizeOf(find(packed, "byteStride"));
    const std::string path = fmt::format("bufferViews[{}].extensions.EXT_meshopt_compression", index);
    if (!meshoptLayoutFits(mode, filter, count, stride)) {
        fail("{}: count {} and byteStride {} do not fit its mode and filter", path, count, stride);
    }
    const std::string_view source = range(indexOf(find(packed, "buffer")), sizeOf(find(packed, "byteOffset")),
                                          sizeOf(find(packed, "byteLength")), index);
    context_.spend(Limit::decompressedBytes, count * stride);
    constexpr std::size_t kBestRatio = 64; // Two bits of header for sixteen bytes of zeros.
    if (count * stride > source.size() * kBestRatio) fail("{}: the data is too short for {} elements", path, count);

    std::string bytes(count * stride, '\0');
    auto* decode = meshopt_decodeVertexBuffer;
    if (mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
    if (mode == "INDICES") decode = meshopt_decodeIndexSequence;
    if (decode(bytes.data(), count, stride, reinterpret_cast<const unsigned char*>(source.data()), source.size()) !=
        0) {
        fail("{}: the data is damaged", path);
    }
    if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(bytes.data(), count, stride);
    if (filter == "QUATERNION") meshopt_decodeFilterQuat(bytes.data(), count, stride);
    if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(bytes.data(), count, stride);
    return decompressed_[index] = std::move(bytes);
}

std::string_view Buffers::view(int index) {
    const tinygltf::BufferView& view = entry(document_.model.bufferViews, index);
    const tinygltf::Value& packed = find(view.extensions, "EXT_meshopt_compression");
    return packed.IsObject() ? decompressed(index, packed)
                             : range(view.buffer, view.byteOffset, view.byteLength, index);
}

const char* Buffers::elements(int accessor, int view, std::size_t offset, std::uint64_t length) {
    const std::string_view bytes = this->view(view);
    if (offset > bytes.size() || length > bytes.size() - offset) {
        fail("accessors[{}]: needs {} bytes from byte {}, but bufferViews[{}] has {}", accessor, length, offset, view,
             bytes.size());
    }
    return bytes.data() + offset;
}

Accessor::Sparse Buffers::sparsePart(const Accessor& accessor) {
    const auto& stated = entry(document_.model.accessors, accessor.index).sparse;
    Accessor::Sparse sparse{.count = std::uint32_t(stated.count), .component = Component(stated.indices.componentType)};
    const std::size_t valueBytes = sparse.count * accessor.width * byteSize(accessor.component);
    sparse.indices = elements(accessor.index, stated.indices.bufferView, std::uint32_t(stated.indices.byteOffset),
                              sparse.count * byteSize(sparse.component));
    sparse.values =
        elements(accessor.index, stated.values.bufferView, std::uint32_t(stated.values.byteOffset), valueBytes);
    spendCopy(valueBytes);
    return sparse;
}

Accessor Buffers::accessor(int index, std::string_view use, std::size_t narrowest, std::size_t widest) {
    const tinygltf::Accessor& stated = entry(document_.model.accessors, index);
    Accessor accessor{.index = index,
                      .count = stated.count,
                      .width = std::size_t(tinygltf::GetNumComponentsInType(std::uint32_t(stated.type))),
                      .component = Component(stated.componentType),
                      .normalized = stated.normalized};
    if (accessor.width < narrowest || accessor.width > widest) {
        fail("accessors[{}].type: has {} components, but {} needs {}", index, accessor.width, use, narrowest);
    }
    if (stated.bufferView >= 0 && accessor.count > 0) {
        const std::size_t size = accessor.width * byteSize(accessor.component);
        const std::size_t stride = entry(document_.model.bufferViews, stated.bufferView).byteStride;
        if (stride != 0 && stride < size) {
            fail("bufferViews[{}].byteStride: is {}, but an element of accessors[{}] has {} bytes", stated.bufferView,
                 stride, index, size);
        }
        accessor.stride = stride == 0 ? size : stride;
        accessor.data =
            elements(index, stated.bufferView, stated.byteOffset, (accessor.count - 1) * accessor.stride + size);
    }
    if (stated.sparse.isSparse) accessor.sparse = sparsePart(accessor);
    return accessor;
}

void Buffers::spendCopy(std::uint64_t bytes) {
    const std::uint64_t free = std::min(bytes, freeCopyBytes_);
    freeCopyBytes_ -= free;
    context_.spend(Limit::decompressedBytes, bytes - free);
}

} // namespace gnomon::gltf
