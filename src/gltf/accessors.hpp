#pragma once
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace gnomon::gltf {

/// The type of one number in an accessor, by its OpenGL value.
enum class Component { i8 = 5120, u8, i16, u16, i32, u32, f32 };

/// Its size in bytes.
std::size_t byteSize(Component component);

/// A typed run of bytes that is known to lie inside its buffer. It may be read from any thread.
struct Accessor {
    int index = -1; ///< In the document, for messages.
    std::size_t count = 0;
    std::size_t width = 1; ///< Components in an element.
    Component component = Component::f32;
    bool normalized = false;
    const char* data = nullptr; ///< Null is all zeros.
    std::size_t stride = 0;

    /// Elements that replace some of those in `data`.
    struct Sparse {
        std::size_t count = 0;
        Component component = Component::u32; ///< Of `indices`.
        const char* indices = nullptr;
        const char* values = nullptr;
    } sparse{};
};

/// Which elements to read, in increasing order. Empty is all of them.
using Picks = std::span<const std::uint32_t>;

/// Converts elements into `out`, which has room for `width` numbers for each. Where the accessor is narrower,
/// the rest are left alone. `Scalar` is float, std::uint16_t or std::uint32_t. Throws `Malformed`.
template <class Scalar> void convert(const Accessor& accessor, Picks picks, Scalar* out, std::size_t width);

/// The elements as `Element`s, each of which is a row of `Scalar`s. They start as `fill`.
template <class Element, class Scalar = float>
std::vector<Element> read(const Accessor& accessor, Picks picks = {}, const Element& fill = Element(0)) {
    static_assert(std::is_trivially_copyable_v<Element>);
    constexpr std::size_t kBytes = sizeof(Element);
    std::vector<Element> elements(picks.empty() ? accessor.count : picks.size(), fill);
    convert(accessor, picks, reinterpret_cast<Scalar*>(elements.data()), kBytes / sizeof(Scalar));
    return elements;
}

/// The numbers in elements that are rows of floats.
template <class Element> std::span<float> numbersIn(std::vector<Element>& elements) {
    constexpr std::size_t kBytes = sizeof(Element);
    return {reinterpret_cast<float*>(elements.data()), elements.size() * kBytes / sizeof(float)};
}

/// Throws `Malformed` if one of the numbers read from `accessor` is infinite or not a number.
void requireFinite(std::span<const float> numbers, const Accessor& accessor);

/// `read`, for data that means nothing unless it is finite.
template <class Element> std::vector<Element> readFinite(const Accessor& accessor, Picks picks = {}) {
    std::vector<Element> elements = read<Element>(accessor, picks);
    requireFinite(numbersIn(elements), accessor);
    return elements;
}

/// All the components, one after another. Throws `Malformed` if one is not finite.
std::vector<float> readNumbers(const Accessor& accessor);

} // namespace gnomon::gltf
