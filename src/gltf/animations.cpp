#include "gltf/animations.hpp"

#include "gltf/faults.hpp"
#include "gltf/pointers.hpp"
#include "gltf/texture_motion.hpp"

#include <algorithm>
#include <set>
#include <tuple>

namespace gnomon::gltf {
namespace {

/// A channel whose size is known and whose keys are not read yet.
struct PlannedChannel {
    Pointer pointer{};
    std::span<const NodeId> nodes{}; ///< Empty if it drives a material.
    Interpolation interpolation = Interpolation::linear;
    Accessor input{};
    Accessor output{};
};

Interpolation interpolationOf(const tinygltf::AnimationSampler& sampler) {
    if (sampler.interpolation == "STEP") return Interpolation::step;
    return sampler.interpolation == "CUBICSPLINE" ? Interpolation::cubic : Interpolation::linear;
}

Channel readKeys(const PlannedChannel& planned) {
    Channel channel{.property = planned.pointer.property,
                    .interpolation = planned.interpolation,
                    .times = readNumbers(planned.input),
                    .values = readNumbers(planned.output)};
    if (!std::ranges::is_sorted(channel.times))
        fail("accessors[{}]: an animation's times must not decrease", planned.input.index);
    return channel;
}

Channel& curveOf(TextureMotion& motion, UvPart part) {
    if (part == UvPart::offset) return motion.offset;
    return part == UvPart::rotation ? motion.rotation : motion.scale;
}

class AnimationReader {
public:
    AnimationReader(const Document& document, const AddedNodes& nodes, const Materials& materials, Buffers& buffers,
                    LoadContext& context)
        : model_(document.model), nodes_(nodes), materials_(materials), buffers_(buffers), context_(context) {}

    /// Checks an animation's channels, and spends their size.
    std::vector<PlannedChannel> plan(std::size_t index) {
        const tinygltf::Animation& animation = model_.animations[index];
        std::vector<PlannedChannel> channels;
        for (std::size_t i = 0; i < animation.channels.size(); ++i) {
            const std::string path = fmt::format("animations[{}].channels[{}]", index, i);
            const auto sampler = std::uint32_t(animation.channels[i].sampler);
            if (sampler >= animation.samplers.size()) {
                fail("{}.sampler: index {} is out of range; the animation has {}", path, sampler,
                     animation.samplers.size());
            }
            const std::optional<Pointer> pointer = pointerOf(animation.channels[i], path);
            if (!pointer) continue;
            PlannedChannel channel{.pointer = *pointer, .nodes = nodesAt(*pointer)};
            if (channel.nodes.empty() && !drivesUsedMaterial(*pointer)) continue;
            openKeys(channel, animation.samplers[sampler], path);
            if (channel.input.count > 0) channels.push_back(channel);
        }
        return channels;
    }

    [[nodiscard]] std::vector<Channel> read(const std::vector<PlannedChannel>& plan) const {
        std::vector<Channel> channels;
        std::map<std::pair<int, TextureSlot>, TextureMotion> motions;
        for (const PlannedChannel& planned : plan) {
            const Pointer& pointer = planned.pointer;
            Channel keys = readKeys(planned);
            for (const NodeId node : planned.nodes) channels.emplace_back(keys).node = node;
            if (pointer.property == Property::textureTransform) {
                curveOf(motions[{pointer.index, pointer.texture}], pointer.part) = std::move(keys);
            } else if (pointer.owner == Owner::material) {
                channels.emplace_back(std::move(keys)).material = materials_.id(pointer.index);
            }
        }
        for (auto& [target, motion] : motions) {
            motion.rest = *materials_.uvTransform(target.first, target.second);
            Channel& baked = channels.emplace_back(bake(motion));
            baked.material = materials_.id(target.first);
            baked.texture = target.second;
        }
        return channels;
    }

private:
    [[nodiscard]] std::optional<Pointer> pointerOf(const tinygltf::AnimationChannel& channel,
                                                   const std::string& path) const {
        const bool core = channel.target_path != "pointer";
        if (core && channel.target_node < 0) return std::nullopt; // The specification says to ignore it.
        const std::string text =
            core ? fmt::format("/nodes/{}/{}", channel.target_node, channel.target_path)
                 : find(channel.target_extensions, "KHR_animation_pointer/pointer").Get<std::string>();
        const std::optional<Pointer> pointer = parsePointer(text);
        if (!pointer) {
            warn(context_, "animations: {:.200} cannot be animated, and stays as it is", text);
            return std::nullopt;
        }
        const std::array counts{model_.nodes.size(), model_.lights.size(), model_.cameras.size(),
                                model_.materials.size()};
        if (std::size_t(pointer->index) >= counts.at(std::size_t(pointer->owner))) {
            fail("{}.target: the index in {:.200} is out of range", path, text);
        }
        return pointer;
    }

    [[nodiscard]] std::span<const NodeId> nodesAt(const Pointer& pointer) const {
        if (pointer.owner == Owner::material) return {};
        if (pointer.owner == Owner::node) {
            const NodeId& node = entry(nodes_.ids, pointer.index);
            if (!node) return {};
            return pointer.property == Property::morphWeights ? nodes_.meshCarriers(pointer.index)
                                                              : std::span(&node, 1);
        }
        const auto& carriers = pointer.owner == Owner::light ? nodes_.lights : nodes_.cameras;
        const auto found = carriers.find(pointer.index);
        return found == carriers.end() ? std::span<const NodeId>() : found->second;
    }

    [[nodiscard]] bool drivesUsedMaterial(const Pointer& pointer) const {
        if (pointer.owner != Owner::material || !materials_.id(pointer.index)) return false;
        return pointer.property != Property::textureTransform ||
               materials_.uvTransform(pointer.index, pointer.texture) != nullptr;
    }

    void openKeys(PlannedChannel& channel, const tinygltf::AnimationSampler& sampler, const std::string& path) {
        const Pointer& pointer = channel.pointer;
        channel.interpolation = interpolationOf(sampler);
        channel.input = buffers_.accessor(sampler.input, "an animation's input", 1, 1);
        channel.output = buffers_.accessor(sampler.output, path, pointer.width, pointer.width);
        const std::size_t needed = channel.input.count * (channel.interpolation == Interpolation::cubic ? 3 : 1);
        const std::size_t given = channel.output.count;
        // Each key of a morph has one weight for each target.
        const bool fits = pointer.property == Property::morphWeights && needed > 0 ? given > 0 && given % needed == 0
                                                                                   : given == needed;
        if (!fits) fail("{}: its sampler has {} output values for {} keys", path, given, channel.input.count);

        std::uint64_t bytes = sizeof(Channel) + (channel.input.count + given * pointer.width) * sizeof(float);
        if (pointer.property == Property::textureTransform) bytes += channel.input.count * kBakedBytesPerKey;
        buffers_.spendCopy(bytes * std::max<std::size_t>(channel.nodes.size(), 1));
    }

    const tinygltf::Model& model_;
    const AddedNodes& nodes_;
    const Materials& materials_;
    Buffers& buffers_;
    LoadContext& context_;
};

} // namespace

std::vector<Animation> readAnimations(const Document& document, const AddedNodes& nodes, const Materials& materials,
                                      Buffers& buffers, LoadContext& context) {
    AnimationReader reader(document, nodes, materials, buffers, context);
    std::vector<std::vector<PlannedChannel>> plans(document.model.animations.size());
    for (std::size_t i = 0; i < plans.size(); ++i) plans[i] = reader.plan(i);
    std::vector<Animation> animations(plans.size());
    for (std::size_t i = 0; i < plans.size(); ++i) {
        animations[i] = {.name = document.model.animations[i].name, .channels = reader.read(plans[i])};
    }
    return animations;
}

void stopRivals(std::vector<Animation>& animations) {
    const auto targetOf = [](const Channel& channel) {
        return std::tuple(channel.node, channel.material, channel.property, channel.texture);
    };
    std::set<decltype(targetOf(Channel()))> driven;
    for (Animation& animation : animations) {
        animation.playing = std::ranges::none_of(
            animation.channels, [&](const Channel& channel) { return driven.contains(targetOf(channel)); });
        if (!animation.playing) continue;
        for (const Channel& channel : animation.channels) driven.insert(targetOf(channel));
    }
}

} // namespace gnomon::gltf
