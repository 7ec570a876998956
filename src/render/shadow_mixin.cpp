#include "render/shadow_mixin.hpp"

#include "shared/layout.h"

namespace gnomon {
namespace {

// llvmpipe silently stops a shader after 65,535 loop iterations in all. Soft shadows may take 40 for each
// lamp, so under more lamps than this the plain filter is used: so many penumbras would drown each other anyway.
constexpr int kMostSoftLamps = 1000;

glm::vec4 tileTexel(const Tile& tile) {
    return {tile.origin, tile.size, tile.layer.index};
}

} // namespace

ShadowMixin::ShadowMixin(gl::Device& gl, Shaders& shaders, const ShadowBudget& budget)
    : gl_(&gl), shaders_(&shaders), budget_(budget), planner_(std::make_unique<LightPlanner>(budget)), storage_(gl),
      depthPass_(gl, shaders), lightTable_(gl, GL_RGBA32F), lightLists_(gl, GL_R32UI), tileTable_(gl, GL_RGBA32F) {}

void ShadowMixin::reset(const ShadowBudget& budget) {
    budget_ = budget;
    planner_ = std::make_unique<LightPlanner>(budget);
}

void ShadowMixin::follow(SceneTables& tables, const PlanContext& context, FrameStats& stats) {
    planner_->follow(tables, context, stats);
    soft_ = context.settings->softShadows;
}

const LightPlan& ShadowMixin::update(const DepthJobs& jobs, const Receivers& receivers, SceneResources& resources,
                                     FrameStats& stats) {
    storage_.reserve(budget_, *planner_);
    depthPass_.run(jobs, storage_, resources, stats.shadows);
    gl_->Flush(); // The driver draws while the lists are written.

    plan_ = &planner_->planLights(resources.tables->lights, receivers, stats);
    if (gl_->caps().software && !gl_->caps().compute) regions_.emplace(receivers, plan_->records);
    lightTable_.assign(std::span(plan_->records.texels));
    lightLists_.assign(std::span(plan_->records.lists));
    summarise(plan_->toSummarise);

    stats.shadowBytes = storage_.texels() * ShadowBudget::kBytesPerTexel;
    stats.shadowBytesUsed = (planner_->allocator().used() + planner_->cubes().texels()) * ShadowBudget::kBytesPerTexel;
    return *plan_;
}

gl::Defines ShadowMixin::bind() const {
    lightTable_.bind(unit::kLightTable);
    lightLists_.bind(unit::kLightLists);
    const LightRecords& records = plan_->records;
    return storage_.bind()
        .set("SHADOWED_SUNS", records.shadowedSuns)
        .set("PLAIN_SUNS", records.plainSuns)
        .flag("SCOPED_SUNS", records.scopedSuns)
        .flag("LAMPS", records.lamps > 0)
        .flag("SPOTS", records.spots)
        .flag("VRML_LAMPS", records.vrmlLamps)
        .flag("LAMP_SHADOWS", records.lampShadows)
        .flag("CUBE_FACES", records.cubeFaces)
        .flag("TUNED_BIAS", records.tunedBias)
        .flag("SOFT_SHADOWS", soft_ && records.longestList <= kMostSoftLamps);
}

void ShadowMixin::runOnTiles(std::string_view shader, std::span<const glm::vec4> tiles, const gl::Texture2D& result) {
    tileTable_.assign(tiles);
    tileTable_.bind(unit::kTileTable);
    shaders_->run(shader, storage_.bind().set("CUBE_FACES"), result);
}

void ShadowMixin::summarise(std::span<Slice* const> slices) {
    constexpr std::size_t kCells = std::size_t(kSummaryCells) * kSummaryCells;
    while (!slices.empty()) {
        const auto some = slices.first(std::min(slices.size(), std::size_t(gl_->caps().maxTextureSize)));
        std::vector<glm::vec4> tiles;
        for (const Slice* slice : some) tiles.push_back(tileTexel(slice->tile));
        const gl::Texture2D result(*gl_, {kCells, some.size()}, gl::kR32f);
        runOnTiles("summarise_slices.screen", tiles, result);
        const std::vector<float> depths = shaders_->read<float>(result);
        for (std::size_t i = 0; i < some.size(); ++i) some[i]->summarise(std::span(depths).subspan(i * kCells, kCells));
        slices = slices.subspan(some.size());
    }
}

void ShadowMixin::showSlices(const gl::Texture2D& picture) {
    const auto requests = planner_->requests();
    const glm::ivec2 size = picture.size();
    int side = std::min(size.x, size.y);
    while (side > 1 && std::size_t(size.x / side) * std::size_t(size.y / side) < requests.size()) --side;
    std::vector<glm::vec4> tiles{{requests.size(), size.x / side, side, size.y}};
    for (const SliceRequest& request : requests) {
        tiles.push_back(tileTexel(request.slice->tile));
        tiles.emplace_back(request.slice->tile.layer.tier, request.space.perspective ? 1 : 0, 0, 0);
    }
    runOnTiles("show_slices.screen", tiles, picture);
}

} // namespace gnomon
