#pragma once
#include "plan/cube_cache.hpp"
#include "plan/slice_request.hpp"

namespace gnomon {

/// A vector in a lamp's space as the u, v and w of one face, which are those of an OpenGL cube map.
template <class Vector> Vector onFace(const Vector& v, std::size_t face) {
    switch (face) {
    case 0: return {-v.z, -v.y, v.x};
    case 1: return {v.z, -v.y, -v.x};
    case 2: return {v.x, v.z, v.y};
    case 3: return {v.x, -v.z, -v.y};
    case 4: return {v.x, -v.y, v.z};
    default: return {-v.x, -v.y, -v.z};
    }
}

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
///
/// Faces are tiles of the atlas, each with its own size and a margin for the filter. A large point light at rest
/// takes a cube if one is free: filters cross its edges, so all of its texels serve.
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

    /// 0 if it has no cube.
    [[nodiscard]] int tier() const { return cube_ ? cube_->tier : 0; }

    /// The size of cube that would suit it, or 0.
    [[nodiscard]] int cubeSize(const Light& light, const LampDemand& demand, int largest,
                               const PlanContext& context) const;
    /// Takes, keeps or loses a cube. This comes before the two calls below.
    void claimCube(int size, CubeCache& cubes, std::uint32_t frame);
    [[nodiscard]] std::size_t requestCount(const LampDemand& demand) const;
    /// Writes a request for each face that is read. `scale`, up to 1, lowers the resolution. Unless `frugal`,
    /// a face keeps a larger size than it needs.
    void request(const LightEntry& entry, const LampDemand& demand, double scale, bool frugal, int largest,
                 const PlanContext& context, std::span<SliceRequest> requests);

    std::array<Slice, kFaces> faces;

private:
    [[nodiscard]] bool isRead(const FaceDemand& face) const { return cube_ || !face.extent.empty(); }
    [[nodiscard]] bool isMoving(const PlanContext& context) const;
    [[nodiscard]] SliceGrid chooseGrid(const Slice& slice, const FaceDemand& demand, const ShadowOptions& options,
                                       double scale, bool frugal, int largest, const PlanContext& context) const;
    [[nodiscard]] CellMask cubeCells(const SliceGrid& grid, const Extent& read) const;

    /// All that decides what the maps hold.
    std::tuple<glm::dvec3, glm::dmat3, LightType, float, float, bool, std::optional<bool>> shape_;
    bool oneSlice_ = false;
    double faceTangent_ = 0.0;
    double margin_ = 0.0;
    double near_ = 0.0;
    std::uint32_t movedAt_ = 0;
    std::optional<Cube> cube_;
};

} // namespace gnomon
