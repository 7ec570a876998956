#include "vrml/tessellator.hpp"

#include <GL/glu.h>
#include <deque>
#include <glm/geometric.hpp>
#include <memory>
#include <new>
#include <random>

namespace gnomon::vrml {
namespace {

/// What GLU's callbacks fill. GLU names a point by a pointer, here to its number.
struct TessellationJob {
    Tessellation result;
    std::deque<std::uint32_t> numbers;
    bool failed = false;

    void* nextPoint() { return &numbers.emplace_back(std::uint32_t(numbers.size())); }
};

void onVertex(void* point, void* job) {
    static_cast<TessellationJob*>(job)->result.indices.push_back(*static_cast<std::uint32_t*>(point));
}

void onCrossing(GLdouble* /*position*/, void** points, const GLfloat* weights, void** created, void* user) {
    auto& job = *static_cast<TessellationJob*>(user);
    Crossing& crossing = job.result.crossings.emplace_back();
    for (std::size_t i = 0; i < crossing.points.size(); ++i) {
        if (points[i] == nullptr) continue;
        crossing.points[i] = *static_cast<std::uint32_t*>(points[i]);
        // GLU divides by zero where the ends of an edge meet.
        crossing.weights[i] = std::isfinite(weights[i]) ? weights[i] : 0.25f;
    }
    *created = job.nextPoint();
}

void onError(GLenum /*error*/, void* job) {
    static_cast<TessellationJob*>(job)->failed = true;
}

// Asking for edge flags makes GLU give plain triangles, never strips or fans.
void onEdgeFlag(GLboolean /*flag*/) {}

template <class Function> void setCallback(GLUtesselator* tessellator, GLenum which, Function* function) {
    gluTessCallback(tessellator, which, reinterpret_cast<void (*)()>(function));
}

} // namespace

Tessellation tessellate(std::span<const Contour> contours, const glm::dvec3& normal, FillRule rule) {
    const std::unique_ptr<GLUtesselator, decltype(&gluDeleteTess)> owner(gluNewTess(), gluDeleteTess);
    GLUtesselator* glu = owner.get();
    if (glu == nullptr) throw std::bad_alloc();
    setCallback(glu, GLU_TESS_VERTEX_DATA, onVertex);
    setCallback(glu, GLU_TESS_COMBINE_DATA, onCrossing);
    setCallback(glu, GLU_TESS_ERROR_DATA, onError);
    setCallback(glu, GLU_TESS_EDGE_FLAG, onEdgeFlag);
    gluTessProperty(glu, GLU_TESS_WINDING_RULE,
                    rule == FillRule::odd ? GLU_TESS_WINDING_ODD : GLU_TESS_WINDING_NONZERO);
    gluTessNormal(glu, normal.x, normal.y, normal.z);

    TessellationJob job;
    gluTessBeginPolygon(glu, &job);
    for (const Contour& contour : contours) {
        gluTessBeginContour(glu);
        for (glm::dvec3 point : contour) gluTessVertex(glu, &point.x, job.nextPoint());
        gluTessEndContour(glu);
    }
    gluTessEndPolygon(glu);
    return job.failed ? Tessellation{} : std::move(job.result);
}

bool isTangled(const Contour& contour, const glm::dvec3& normal) {
    constexpr std::size_t kAlwaysQuick = 32;
    constexpr std::size_t kLongest = 50'000;
    // Of n * n / 2 pairs of edges, 16 n are tried: 128 hits among them mean about four crossings for each edge.
    constexpr std::size_t kTrialsPerEdge = 16;
    constexpr std::size_t kMostHits = 128;
    const std::size_t count = contour.size();
    if (count <= kAlwaysQuick) return false;
    if (count > kLongest || normal == glm::dvec3(0.0)) return true;

    const auto straddles = [&](std::size_t edge, std::size_t other) {
        const glm::dvec3 across = glm::cross(normal, contour[edge + 1] - contour[edge]);
        return glm::dot(across, contour[other] - contour[edge]) * glm::dot(across, contour[other + 1] - contour[edge]) <
               0.0;
    };
    std::minstd_rand random(count);
    std::size_t hits = 0;
    for (std::size_t trial = 0; trial < kTrialsPerEdge * count; ++trial) {
        const std::size_t a = random() % (count - 1);
        const std::size_t b = random() % (count - 1);
        const bool neighbours = a <= b + 1 && b <= a + 1;
        if (!neighbours && straddles(a, b) && straddles(b, a)) ++hits;
    }
    return hits > kMostHits;
}

} // namespace gnomon::vrml
