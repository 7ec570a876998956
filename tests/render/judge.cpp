#include "judge.hpp"

#include <algorithm>
#include <embree3/rtcore.h>
#include <glm/matrix.hpp>

namespace gnomon::test {
namespace {

constexpr float kEndless = std::numeric_limits<float>::infinity();

struct Hit {
    float distance = 0.0f; ///< In lengths of the ray's direction.
    glm::vec3 normal{0.0f};
    std::uint32_t node = 0;
};

/// A scene's triangles around `origin`, near which floats are precise.
class Tracer {
public:
    Tracer(const Scene& scene, const glm::dvec3& origin) {
        rtcSetSceneFlags(scene_.get(), RTC_SCENE_FLAG_ROBUST);
        scene.traverse([&](NodeId node) {
            glm::dmat4 matrix = scene.worldMatrix(node);
            matrix[3] -= glm::dvec4(origin, 0.0);
            if (scene.effectiveFlags(node).visible)
                for (const Shape& shape : scene.shapes(node)) add(*shape.mesh, matrix, node);
        });
        rtcCommitScene(scene_.get());
    }

    [[nodiscard]] std::optional<Hit> cast(const glm::vec3& from, const glm::vec3& along, float most) const {
        RTCIntersectContext context{};
        rtcInitIntersectContext(&context);
        RTCRayHit query{{from.x, from.y, from.z, 0.0f, along.x, along.y, along.z, 0.0f, most, ~0U}};
        query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
        rtcIntersect1(scene_.get(), &context, &query);
        if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) return std::nullopt;
        const glm::vec3 normal = glm::normalize(glm::dvec3(query.hit.Ng_x, query.hit.Ng_y, query.hit.Ng_z));
        return Hit{query.ray.tfar, glm::faceforward(normal, along, normal), nodes_[query.hit.geomID]};
    }

private:
    void add(const MeshGeometry& mesh, const glm::dmat4& matrix, NodeId node) {
        RTCGeometry geometry = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
        auto* vertices = static_cast<glm::vec3*>(rtcSetNewGeometryBuffer(
            geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(glm::vec3), mesh.positions.size()));
        auto* indices = static_cast<std::uint32_t*>(rtcSetNewGeometryBuffer(
            geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, sizeof(glm::uvec3), mesh.indices.size() / 3));
        std::ranges::transform(mesh.positions, vertices, [&](const glm::vec3& position) {
            return glm::vec3(matrix * glm::dvec4(position, 1.0));
        });
        std::ranges::copy(mesh.indices, indices);
        rtcCommitGeometry(geometry);
        rtcAttachGeometryByID(scene_.get(), geometry, unsigned(nodes_.size()));
        rtcReleaseGeometry(geometry);
        nodes_.push_back(node.index);
    }

    std::unique_ptr<RTCDeviceTy, void (*)(RTCDevice)> device_{rtcNewDevice("threads=1"), rtcReleaseDevice};
    std::unique_ptr<RTCSceneTy, void (*)(RTCScene)> scene_{rtcNewScene(device_.get()), rtcReleaseScene};
    std::vector<std::uint32_t> nodes_; ///< By geometry.
};

struct Emitter {
    Light light;
    glm::vec3 position;
    glm::vec3 backward; ///< Against the way that it shines.
};

float visibilityAt(const Tracer& tracer, const Emitter& emitter, const glm::vec3& point, const Hit& hit, int samples) {
    constexpr float kLeastCosine = 0.005f;
    constexpr float kGoldenAngle = 2.3999632f;
    const Light& light = emitter.light;
    const bool sun = light.type == LightType::sun;
    const glm::vec3 toLight = sun ? emitter.backward : emitter.position - point;
    const glm::vec3 direction = glm::normalize(toLight);
    if (glm::dot(direction, hit.normal) < kLeastCosine ||
        (!sun && light.range > 0.0f && glm::length(toLight) > 0.98f * light.range) ||
        (light.type == LightType::spot && glm::dot(direction, emitter.backward) < std::cos(0.98f * light.outerCone)))
        return Truth::kNotJudged;

    const glm::vec3 across = glm::normalize(glm::cross(direction, glm::vec3(0.6f, 0.1f, 0.8f)));
    const glm::vec3 up = glm::cross(direction, across);
    const glm::vec3 from = point + hit.normal * (2e-5f * hit.distance);
    const float size = samples > 1 ? light.shadow.lightSize : 0.0f;
    int open = 0;
    for (int i = 0; i < samples; ++i) {
        const float radius = size * std::sqrt((float(i) + 0.5f) / float(samples));
        const float angle = kGoldenAngle * float(i);
        const glm::vec3 along = toLight + radius * (std::cos(angle) * across + std::sin(angle) * up);
        open += tracer.cast(from, along, sun ? kEndless : 1.0f) ? 0 : 1;
    }
    return float(open) / float(samples);
}

// The pixels around show the same shape, and are all lit or all in shadow.
bool isFarFromEdges(const Truth& truth, int x, int y) {
    constexpr int kReach = 3;
    if (std::min(x, y) < kReach || x + kReach >= truth.ids.width || y + kReach >= truth.ids.height) return false;
    for (int row = y - kReach; row <= y + kReach; ++row) {
        for (int column = x - kReach; column <= x + kReach; ++column) {
            if (truth.visibility.at(column, row) != truth.visibility.at(x, y) ||
                truth.ids.at(column, row) != truth.ids.at(x, y))
                return false;
        }
    }
    return true;
}

} // namespace

Truth trace(const Scene& scene, const View& view, glm::ivec2 size, int lightSamples) {
    const glm::dvec3 eye(view.pose[3]);
    const glm::mat3 axes(view.pose);
    const Tracer tracer(scene, eye);
    const NodeId lightNode = scene.lights().at(0);
    const glm::dmat4& lightPose = scene.worldMatrix(lightNode);
    const Emitter emitter{*scene.light(lightNode), glm::dvec3(lightPose[3]) - eye,
                          glm::normalize(glm::dvec3(lightPose[2]))};
    const bool parallel = view.camera.orthographic;
    const double halfHeight = parallel ? view.camera.halfHeight : std::tan(0.5 * view.camera.yfov);

    Truth truth{{size.x, size.y}, {size.x, size.y}, {size.x, size.y}, {size.x, size.y, Truth::kNotJudged}};
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const glm::vec3 aside =
                axes * glm::vec3(2 * x + 1 - size.x, size.y - 2 * y - 1, 0) * float(halfHeight / size.y);
            const glm::vec3 from = parallel ? aside : glm::vec3(0.0f);
            const glm::vec3 along = aside - from - axes[2];
            const std::optional<Hit> hit = tracer.cast(from, along, kEndless);
            if (!hit) continue;
            truth.depth.at(x, y) = hit->distance;
            truth.normals.at(x, y) = hit->normal;
            truth.ids.at(x, y) = hit->node;
            truth.visibility.at(x, y) = visibilityAt(tracer, emitter, from + along * hit->distance, *hit, lightSamples);
        }
    }
    return truth;
}

Verdict judge(const Raster<float>& visibility, const Truth& truth) {
    constexpr float kVisibleDifference = 0.1f;
    Verdict verdict;
    int edges = 0;
    for (int y = 0; y < visibility.height; ++y) {
        for (int x = 0; x < visibility.width; ++x) {
            const float expected = truth.visibility.at(x, y);
            if (expected == Truth::kNotJudged) continue;
            const float difference = std::abs(visibility.at(x, y) - expected);
            ++verdict.judged;
            verdict.shadowed += 1.0 - expected;
            verdict.edgeError += difference;
            edges += int(x > 0 && truth.visibility.at(x - 1, y) == 1.0f - expected) +
                     int(y > 0 && truth.visibility.at(x, y - 1) == 1.0f - expected);
            if (difference > kVisibleDifference && isFarFromEdges(truth, x, y))
                ++(expected > 0.5f ? verdict.acne : verdict.leak);
        }
    }
    for (double* sum : {&verdict.shadowed, &verdict.acne, &verdict.leak}) *sum *= 100.0 / verdict.judged;
    verdict.edgeError /= std::max(edges, 1);
    return verdict;
}

} // namespace gnomon::test
