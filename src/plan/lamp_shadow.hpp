#pragma once
#include "plan/slice_request.hpp"

namespace gnomon {

/// The faces of a cube around a lamp: +X, -X, +Y, -Y, +Z, -Z in its own space.
constexpr std::size_t kFaces = 6;

/// What the visible surfaces ask of one face of a lamp.
struct FaceDemand {
    Extent extent;
    CellMask cells;       ///< Of the grid that covers the whole face.
    double weight = 0.0;  ///< Pixels, each counted by how brightly it is lit.
    double density = 0.0; ///< Weighted sum of the texels for each unit of tangent that match one pixel.
    double depth = 0.0;   ///< Weighted sum of w.
};
using LampDemand = std::array<FaceDemand, kFaces>;

/// The shadow of a spot or a point light: one slice for a spot of ordinary width, else one for each face.
class LampShadow {
public:
    /// Takes the light as it is now, and forgets the maps if they no longer fit it.
    void follow(const LightEntry& entry, const PlanContext& context);

    [[nodiscard]] bool hasOneSlice() const { return oneSlice_; }
    /// The tangent at which a face ends.
    [[nodiscard]] double faceTangent() const { return faceTangent_; }
    /// How far the filter may read beyond a point, as a tangent.
    [[nodiscard]] double margin() const { return margin_; }
    /// The grid over a whole face and its margin.
    [[nodiscard]] SliceGrid faceGrid(int size) const;
    [[nodiscard]] double near() const { return near_; }
    [[nodiscard]] bool hasSummary() const;

    /// Adds a request for each face in demand. `scale`, up to 1, lowers the resolution. Unless `frugal`,
    /// a face keeps a larger size than it needs.
    void request(const LightEntry& entry, const LampDemand& demand, double scale, bool frugal, int largest,
                 const PlanContext& context, std::vector<SliceRequest>& requests);

    std::array<Slice, kFaces> faces;

private:
    [[nodiscard]] SliceGrid chooseGrid(const Slice& slice, const FaceDemand& demand, double density, bool keep,
                                       int largest, bool still) const;

    /// All that decides what the maps hold.
    std::tuple<glm::dvec3, glm::dmat3, LightType, float, float, bool, std::optional<bool>> shape_;
    bool oneSlice_ = false;
    double faceTangent_ = 0.0;
    double margin_ = 0.0;
    double near_ = 0.0;
    std::uint32_t movedAt_ = 0;
};

} // namespace gnomon
