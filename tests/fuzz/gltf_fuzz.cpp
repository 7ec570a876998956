#include "gltf/load_gltf.hpp"
#include "support/temp_folder.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <gnomon/error.hpp>
#include <random>

// NOLINTBEGIN(readability-identifier-naming): libFuzzer names these.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

namespace {

constexpr std::size_t kJsonLengthAt = 12;
constexpr std::size_t kJsonAt = 20;
constexpr std::size_t kGrowth = 256;

void mutateBytes(std::string& bytes) {
    const std::size_t size = bytes.size();
    bytes.resize(size + kGrowth);
    bytes.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(bytes.data()), size, bytes.size()));
}

void replaceANumber(std::string& json, std::minstd_rand& random) {
    constexpr std::array kNumbers{"0",     "1",          "2",          "3",    "4",     "6",     "16",
                                  "255",   "5120",       "5121",       "5123", "5125",  "5126",  "-1",
                                  "65536", "2147483648", "4294967295", "3e38", "-3e38", "1e-40", "null"};
    const std::size_t start = json.find_first_of("0123456789", random() % (json.size() + 1));
    if (start == std::string::npos) return;
    json.replace(start, json.find_first_not_of("0123456789.", start) - start, kNumbers.at(random() % kNumbers.size()));
}

} // namespace

// A blind edit nearly always breaks a .glb's lengths or its syntax, and so tests nothing behind them.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room, unsigned seed) {
    std::minstd_rand random(seed);
    const std::string file(data, data + size);
    const auto choice = random() % 8;
    if (choice == 0 || size <= kJsonAt || !file.starts_with("glTF")) return LLVMFuzzerMutate(data, size, room);

    std::uint32_t length = 0;
    std::memcpy(&length, data + kJsonLengthAt, sizeof length);
    std::string json = file.substr(kJsonAt, length);
    std::string rest = file.substr(kJsonAt + json.size());
    if (choice <= 3) {
        replaceANumber(json, random);
    } else {
        mutateBytes(choice <= 5 ? json : rest);
    }
    const std::string edited = file.substr(0, kJsonAt) + json + rest;
    if (edited.size() > room) return size;
    const std::array lengths{std::uint32_t(edited.size()), std::uint32_t(json.size())};
    std::ranges::copy(edited, data);
    std::memcpy(data + kJsonLengthAt - sizeof length, lengths.data(), sizeof lengths);
    return edited.size();
}

// Any input must load or throw FileError. Another exception, a crash, a leak or a hang is a finding,
// and so is a document that passes our checks but not tinygltf.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace gnomon;
    static const test::TempFolder empty;
    constexpr Limits kSmall{
        .decompressedBytes = 1U << 20U, .nodes = 2000, .vertices = 20'000, .imagePixels = 1U << 16U};
    LoadContext context(empty / "input.glb", {.assetRoot = empty.path(), .limits = kSmall, .log = {}});
    Scene scene;
    Loaded loaded{.root = scene.root()};
    try {
        loadGltf({reinterpret_cast<const char*>(data), size}, scene, loaded, context);
    } catch (const FileError& error) {
        if (std::string_view(error.what()).starts_with(context.file().string() + ": tinygltf")) throw;
        return 0;
    }
    scene.setTime(0.7);
    static_cast<void>(scene.bounds());
    return 0;
}
// NOLINTEND(readability-identifier-naming)
