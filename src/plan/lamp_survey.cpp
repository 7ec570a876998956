#include "plan/lamp_survey.hpp"

#include "shared/layout.h"

#include <glm/matrix.hpp>
#include <numbers>

namespace gnomon {
namespace {

// Half of the step from sRGB 0 to 1, which is the smallest.
constexpr double kHalfStep = 0.5 / 255.0 / 12.92;

struct Sphere {
    glm::vec3 center;
    float radius;
};

/// Walks down the pyramid of tiles, leaving out what a lamp cannot light.
class Surveyor {
public:
    Surveyor(const LightEntry& lamp, double reach, const Receivers& receivers, const PlanContext& context, bool mayHide,
             LampSurvey& survey)
        : receivers_(&receivers), survey_(&survey), shadow_(survey.shadow),
          position_((lamp.position - receivers.eye().position) * receivers.eye().axes),
          lampFromView_(glm::transpose(lamp.axes) * receivers.eye().axes), reach_(float(std::min(reach, 1e18))),
          brightness_(exposedIntensity(lamp.light, context.exposure)), spot_(lamp.light.type == LightType::spot),
          cone_(std::cos(lamp.light.outerCone), std::sin(lamp.light.outerCone)),
          hiding_(mayHide && shadow_ != nullptr && shadow_->hasSummary()) {
        // In real time, shadows are sized and marked for blocks of four tiles.
        if (!context.still) demandLevel_ = std::min(receivers.top(), 1);
        // A still's maps are cropped, so they need only the margin that soft shadows read.
        if (shadow_ != nullptr) margin_ = context.still && !context.settings->softShadows ? 0.0 : shadow_->margin();
    }

    void visit(int level, glm::ivec2 at) {
        Beam beam = receivers_->beam(level, at);
        if (beam.empty() || !clipToReach(beam)) return;
        const Sphere sphere = sphereAround(beam);
        if (spot_ && outsideCone(sphere)) return;
        if (shadow_ != nullptr && (hiding_ || level == demandLevel_) &&
            !visitFaces(sphere, beam, level == demandLevel_))
            return;
        if (level == 0) {
            survey_->tiles.push_back(std::uint32_t(at.y * receivers_->count(0).x + at.x));
            return;
        }
        const glm::ivec2 end = glm::min(2 * at + 2, receivers_->count(level - 1));
        for (int y = 2 * at.y; y < end.y; ++y)
            for (int x = 2 * at.x; x < end.x; ++x) visit(level - 1, {x, y});
    }

private:
    [[nodiscard]] bool clipToReach(Beam& beam) const {
        beam.near = std::max(beam.near, -position_.z - reach_);
        beam.far = std::min(beam.far, -position_.z + reach_);
        const float reach = reach_ + glm::length(beam.halfSize(beam.far));
        const float perDepth = 1.0f / glm::dot(beam.direction, beam.direction);
        const float closest = glm::dot(position_ - beam.origin, beam.direction) * perDepth;
        const glm::vec3 miss = beam.at(closest) - position_;
        const float spare = reach * reach - glm::dot(miss, miss);
        if (spare < 0.0f) return false;
        const float half = std::sqrt(spare * perDepth);
        beam.near = std::max(beam.near, closest - half);
        beam.far = std::min(beam.far, closest + half);
        return !beam.empty();
    }

    // In the lamp's space.
    [[nodiscard]] Sphere sphereAround(const Beam& beam) const {
        const float half = 0.5f * (beam.far - beam.near);
        const glm::vec2 across = glm::abs(glm::vec2(beam.direction)) * half + beam.halfSize(beam.far);
        return {lampFromView_ * (beam.at(beam.near + half) - position_), glm::length(glm::vec3(across, half))};
    }

    [[nodiscard]] bool outsideCone(const Sphere& sphere) const {
        return glm::length(glm::vec2(sphere.center)) * cone_.x + sphere.center.z * cone_.y > sphere.radius;
    }

    // Returns false if the sphere is in shadow on every face.
    bool visitFaces(const Sphere& sphere, const Beam& beam, bool demand) {
        const double tangent = shadow_->faceTangent();
        const Extent whole{glm::dvec2(-tangent), glm::dvec2(tangent)};
        const double radius = sphere.radius;
        bool lit = false;
        for (std::size_t face = shadow_->hasOneSlice() ? kSpotFace : 0; face < kFaces; ++face) {
            const glm::dvec3 center(onFace(sphere.center, face));
            const double w = center.z;
            if (std::max(std::abs(center.x), std::abs(center.y)) - radius > tangent * (w + radius)) continue;
            const Extent extent = projectFromLamp({center - radius, center + radius}).within(whole);
            if (extent.empty()) continue;

            const Extent read = extent.padded(margin_);
            const Slice& slice = shadow_->faces[face];
            if (hiding_ && slice.grid.holds(read, -0.5) &&
                slice.hides(slice.grid.cellsOf(read, 0.0), float(w - radius)))
                continue;
            lit = true;
            if (!demand) break;
            ask(survey_->demand[face], read, center, sphere, beam);
        }
        return lit;
    }

    void ask(FaceDemand& face, const Extent& read, const glm::dvec3& center, const Sphere& sphere,
             const Beam& beam) const {
        face.extent.add(read);
        face.cells.add(shadow_->faceGrid(kSmallestSlice).cellsOf(read, 0.0));
        const double squared = std::max(glm::dot(center, center), 0.25 * sphere.radius * sphere.radius);
        const double depth = std::max(center.z, 0.5 * sphere.radius);
        // A long beam says little about where its surfaces are.
        const double certainty = beam.halfSize(beam.far).y / sphere.radius;
        const double side = receivers_->tilePixels() << demandLevel_;
        const double weight = side * side * certainty * std::clamp(brightness_ / squared, 1e-30, 1.0);
        face.weight += weight;
        face.density += weight * depth / receivers_->eye().pixelSize(0.5 * (beam.near + beam.far));
        face.depth += weight * depth;
    }

    const Receivers* receivers_;
    LampSurvey* survey_;
    const LampShadow* shadow_;
    glm::vec3 position_; ///< In view space.
    glm::mat3 lampFromView_;
    float reach_;
    double brightness_;
    bool spot_;
    glm::vec2 cone_; ///< Cosine and sine.
    bool hiding_;
    int demandLevel_ = 0;
    double margin_ = 0.0;
};

} // namespace

double LampSurvey::importance() const {
    double sum = 0.0;
    for (const FaceDemand& face : demand) sum += face.weight;
    return sum;
}

float exposedIntensity(const Light& light, float exposure) {
    return light.intensity * exposure * (light.vrml ? 1.0f : std::numbers::inv_pi_v<float>);
}

double lampReach(const Light& light, float exposure, std::size_t lamps) {
    const double range = light.range > 0.0f ? light.range : std::numeric_limits<double>::infinity();
    if (light.vrml) return range;
    // Colours up to white count as white, so that a new one cannot change the plan.
    const double peak =
        exposedIntensity(light, exposure) * std::max({1.0f, light.color.r, light.color.g, light.color.b});
    return std::min(range, std::sqrt(peak * double(lamps) / kHalfStep));
}

void surveyLamp(const LightEntry& lamp, double reach, const Receivers& receivers, const PlanContext& context,
                bool mayHide, LampSurvey& survey) {
    survey.tiles.clear();
    survey.demand = {};
    Surveyor(lamp, reach, receivers, context, mayHide, survey).visit(receivers.top(), {0, 0});
}

} // namespace gnomon
