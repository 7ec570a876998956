#include "gltf/accessors.hpp"

#include "gltf/faults.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

namespace gnomon::gltf {
namespace {

template <class Scalar, class Stored> Scalar componentAt(const char* bytes, bool normalized) {
    Stored stored{};
    std::memcpy(&stored, bytes, sizeof stored); // Exporters do not always align their data.
    if constexpr (std::is_same_v<Scalar, float> && std::is_integral_v<Stored>) {
        if (normalized) return std::max(float(stored) / float(std::numeric_limits<Stored>::max()), -1.0f);
    }
    if constexpr (std::is_integral_v<Scalar>) {
        // What does not fit becomes an index that is out of range, not one that happens to be valid.
        constexpr Scalar kHighest = std::numeric_limits<Scalar>::max();
        if (!(double(stored) >= 0.0 && double(stored) <= double(kHighest))) return kHighest;
    }
    return Scalar(stored); // NOLINT(bugprone-signed-char-misuse): a signed byte is a number here.
}

template <class Scalar, class Stored>
void convertFrom(const Accessor& accessor, Picks picks, Scalar* out, std::size_t width) {
    const std::size_t count = picks.empty() ? accessor.count : picks.size();
    const std::size_t used = std::min(width, accessor.width);
    if (std::is_same_v<Scalar, Stored> && picks.empty() && used == width && accessor.stride == width * sizeof(Scalar)) {
        std::memcpy(out, accessor.data, count * accessor.stride);
        return;
    }
    for (std::size_t i = 0; i < count; ++i) {
        const char* element = accessor.data + (picks.empty() ? i : picks[i]) * accessor.stride;
        for (std::size_t c = 0; c < used; ++c) {
            out[i * width + c] = componentAt<Scalar, Stored>(element + c * sizeof(Stored), accessor.normalized);
        }
    }
}

template <class Scalar> void convertDense(const Accessor& accessor, Picks picks, Scalar* out, std::size_t width) {
    if (accessor.data == nullptr || accessor.count == 0) return;
    switch (accessor.component) {
    case Component::i8: convertFrom<Scalar, std::int8_t>(accessor, picks, out, width); break;
    case Component::u8: convertFrom<Scalar, std::uint8_t>(accessor, picks, out, width); break;
    case Component::i16: convertFrom<Scalar, std::int16_t>(accessor, picks, out, width); break;
    case Component::u16: convertFrom<Scalar, std::uint16_t>(accessor, picks, out, width); break;
    case Component::i32: convertFrom<Scalar, std::int32_t>(accessor, picks, out, width); break;
    case Component::u32: convertFrom<Scalar, std::uint32_t>(accessor, picks, out, width); break;
    case Component::f32: convertFrom<Scalar, float>(accessor, picks, out, width); break;
    }
}

template <class Scalar> void applySparse(const Accessor& accessor, Picks picks, Scalar* out, std::size_t width) {
    const Accessor::Sparse& sparse = accessor.sparse;
    const auto places = read<std::uint32_t, std::uint32_t>({.count = sparse.count,
                                                            .component = sparse.component,
                                                            .data = sparse.indices,
                                                            .stride = byteSize(sparse.component)});
    Accessor value = accessor;
    value.count = 1;
    value.stride = accessor.width * byteSize(accessor.component);
    for (std::size_t i = 0; i < places.size(); ++i) {
        std::size_t place = places[i];
        if (place >= accessor.count) {
            fail("accessors[{}].sparse.indices: index {} is out of range; the accessor has {} elements", accessor.index,
                 place, accessor.count);
        }
        if (!picks.empty()) {
            const auto picked = std::ranges::lower_bound(picks, place);
            if (picked == picks.end() || *picked != place) continue;
            place = std::size_t(picked - picks.begin());
        }
        value.data = sparse.values + i * value.stride;
        convertDense(value, {}, out + place * width, width);
    }
}

} // namespace

std::size_t byteSize(Component component) {
    if (component <= Component::u8) return 1;
    return component <= Component::u16 ? 2 : 4;
}

template <class Scalar> void convert(const Accessor& accessor, Picks picks, Scalar* out, std::size_t width) {
    convertDense(accessor, picks, out, width);
    if (accessor.sparse.count > 0) applySparse(accessor, picks, out, width);
}

template void convert(const Accessor&, Picks, float*, std::size_t);
template void convert(const Accessor&, Picks, std::uint16_t*, std::size_t);
template void convert(const Accessor&, Picks, std::uint32_t*, std::size_t);

void requireFinite(std::span<const float> numbers, const Accessor& accessor) {
    if (!std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); })) {
        fail("accessors[{}]: holds a number that is not finite", accessor.index);
    }
}

std::vector<float> readNumbers(const Accessor& accessor) {
    std::vector<float> numbers(accessor.count * accessor.width);
    convert(accessor, {}, numbers.data(), accessor.width);
    requireFinite(numbers, accessor);
    return numbers;
}

} // namespace gnomon::gltf
