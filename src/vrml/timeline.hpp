#pragma once
#include "vrml/document.hpp"
#include "vrml/track.hpp"

#include <functional>
#include <gnomon/scene.hpp>
#include <unordered_map>

namespace gnomon::vrml {

/// What a field does over one cycle of a TimeSensor. Times run from 0 to 1.
struct Motion {
    std::size_t clock = 0; ///< Which of the timeline's sensors.
    std::shared_ptr<const Track> track{};
};

/// Follows the routes from each TimeSensor that runs by itself, and makes an `Animation` of each.
class Timeline {
public:
    Timeline(std::span<const Route> routes, Document& document);

    /// Null if nothing drives the field.
    [[nodiscard]] const Motion* motion(const Node& node, std::string_view field) const;
    /// The keys of all the node's motions; 0 for a still node or for null.
    [[nodiscard]] std::uint64_t keyCount(const Node* node) const;

    /// Turns a field's values into a property's.
    using Conversion = std::function<void(Track&)>;
    /// If the field moves, so will `target`.
    void drive(const Node& node, std::string_view field, Channel target, const Conversion& convert = {});
    void drive(std::size_t clock, Track track, Channel target);

    /// Hands over the animations that drive anything.
    void addTo(Scene& scene, NodeId owner);

private:
    class Router;

    std::vector<Animation> animations_;
    std::unordered_map<const Node*, std::vector<std::pair<std::string_view, Motion>>> motions_;
};

/// The conversion that makes each number `scale * number + offset`.
Timeline::Conversion linearMap(double scale, double offset = 0.0);

} // namespace gnomon::vrml
