#pragma once
#include <gnomon/image_io.hpp>
#include <optional>
#include <string_view>

namespace gnomon {

/// Starts the key of each thing that a PNG of ours records.
constexpr std::string_view kRecordPrefix = "gnomon:";

/// What automatic exposure arrived at. Nothing if the exposure was fixed, or the picture is not ours.
std::optional<float> meteredExposure(const Metadata& metadata);

} // namespace gnomon
