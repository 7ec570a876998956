#include "gltf/gltf_file.hpp"

#include "support/temp_folder.hpp"

#include <nlohmann/json.hpp>

namespace gnomon::test {
namespace {

using Json = nlohmann::json;

std::string padded(std::string bytes, char filler) {
    bytes.resize((bytes.size() + 3) / 4 * 4, filler);
    return bytes;
}

std::string word(std::size_t value) {
    return bytesOf(std::vector{std::uint32_t(value)});
}

/// The fuzzer starts from the documents that these tests make.
void keepAsSeed(const std::string& bytes) {
    const char* folder = std::getenv("GNOMON_FUZZ_SEEDS"); // NOLINT(concurrency-mt-unsafe): nothing sets variables.
    if (folder == nullptr) return;
    const std::string name = std::to_string(std::hash<std::string>()(bytes));
    std::ofstream(std::filesystem::path(folder) / name, std::ios::binary) << bytes;
}

} // namespace

GltfFile::GltfFile()
    : json_(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"name": "thing", "mesh": 0}],
                "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "buffers": [{}]})") {
    floats({0, 0, 0, 1, 0, 0, 0, 1, 0}, 3);
}

GltfFile& GltfFile::set(const std::string& pointer, const std::string& json) {
    Json document = Json::parse(json_);
    document[Json::json_pointer(pointer)] = Json::parse(json);
    json_ = document.dump();
    return *this;
}

GltfFile& GltfFile::erase(const std::string& pointer) {
    Json document = Json::parse(json_);
    const Json::json_pointer place(pointer);
    document[place.parent_pointer()].erase(place.back());
    json_ = document.dump();
    return *this;
}

int GltfFile::view(const std::string& bytes) {
    set("/bufferViews/" + std::to_string(views_),
        Json{{"buffer", 0}, {"byteOffset", binary_.size()}, {"byteLength", bytes.size()}}.dump());
    binary_ += padded(bytes, '\0');
    set("/buffers/0/byteLength", std::ssize(binary_));
    return views_++;
}

int GltfFile::accessor(const std::string& bytes, Stored component, const std::string& type, std::size_t count) {
    Json accessor{{"componentType", int(component)}, {"type", type}, {"count", count}};
    if (!bytes.empty()) accessor["bufferView"] = view(bytes);
    set("/accessors/" + std::to_string(accessors_), accessor.dump());
    return accessors_++;
}

int GltfFile::floats(const std::vector<float>& numbers, std::size_t width) {
    const std::string wide = width == 16 ? "MAT4" : "VEC" + std::to_string(width);
    return accessor(bytesOf(numbers), kFloat, width == 1 ? "SCALAR" : wide, numbers.size() / width);
}

int GltfFile::indices(const std::vector<std::uint16_t>& numbers) {
    return accessor(bytesOf(numbers), kUnsignedShort, "SCALAR", numbers.size());
}

int GltfFile::texture(const std::string& imageFile) {
    const std::string index = std::to_string(textures_);
    set("/images/" + index + "/bufferView", view(imageFile));
    set("/textures/" + index + "/source", textures_);
    return textures_++;
}

std::string GltfFile::glb() const {
    const std::string json = padded(json_, ' ');
    const std::string chunks = word(json.size()) + "JSON" + json + word(binary_.size()) + "BIN" + '\0' + binary_;
    return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
}

Opened::Opened(const std::string& bytes, LoadOptions options) {
    keepAsSeed(bytes);
    options.log = [this](Severity, std::string_view message) { warnings.emplace_back(message); };
    const TempFolder folder;
    loadScene(scene, folder.write("model.glb", bytes), options);
}

} // namespace gnomon::test
