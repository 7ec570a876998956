#include "vrml/timeline.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <spdlog/fmt/fmt.h>

namespace gnomon::vrml {
namespace {

/// VRML counts seconds from 1970. A time above this is a date, long past; one below counts from the load.
constexpr double kEarliestDate = 1e8;

/// The scene time at which a sensor's first cycle starts, if it runs without being told to.
std::optional<double> startOf(const Node& sensor, bool awaitsStart) {
    const double start = sensor.number("startTime");
    const double cycle = sensor.number("cycleInterval");
    if (!sensor.flag("enabled") || float(cycle) <= 0.0f || sensor.number("stopTime") > start) return std::nullopt;
    const bool isDate = std::abs(start) > kEarliestDate;
    if (sensor.flag("loop")) {
        const double phase = isDate ? 0.0 : std::fmod(start, cycle);
        return phase > 0.0 ? phase - cycle : phase;
    }
    if (awaitsStart || isDate || start < 0.0) return std::nullopt;
    return start;
}

bool canDrive(const Track& track, const Field& field) {
    if (field.access != Access::exposedField) return false;
    return field.type.many ? track.width % 3 == 0 : track.width == std::size_t(field.type.width);
}

} // namespace

/// Carries motions along routes. A port keeps the first that reaches it, so loops end and the work is linear.
class Timeline::Router {
public:
    Router(Timeline& timeline, std::span<const Route> routes, Document& document)
        : timeline_(timeline), document_(document), routes_(routes.begin(), routes.end()) {
        std::ranges::stable_sort(routes_, {}, &Route::from);
        for (const Route& route : routes) {
            if (route.to.name == "startTime") awaitingStart_.insert(route.to.node);
        }
    }

    void start(const Port& fraction) {
        const Node& sensor = *fraction.node;
        const std::optional<double> start = startOf(sensor, awaitingStart_.contains(&sensor));
        if (!start || !reached_.insert(fraction).second) return;
        const Track cycle{.times = {0.0f, 1.0f}, .values = {0.0f, 1.0f}};
        pending_.emplace_back(fraction, Motion{timeline_.animations_.size(), std::make_shared<Track>(cycle)});
        timeline_.animations_.push_back({.name = toUtf8(sensor.name),
                                         .duration = sensor.number("cycleInterval"),
                                         .start = *start,
                                         .loop = sensor.flag("loop")});
        while (!pending_.empty()) {
            const auto [from, motion] = pending_.back();
            pending_.pop_back();
            for (const Route& route : std::ranges::equal_range(routes_, from, {}, &Route::from)) {
                if (reached_.insert(route.to).second) deliver(route.to, motion);
            }
        }
    }

private:
    void deliver(const Port& port, const Motion& motion) {
        const Node& node = *port.node;
        if (node.kind() == Kind::skipped) return;
        const Field* field = node.type->field(port.name);
        if (node.kind() == Kind::prototype) {
            pending_.emplace_back(port, motion);
        } else if (node.kind() == Kind::interpolator && port.name == "fraction" && motion.track->width == 1) {
            interpolate(node, motion);
        } else if (field != nullptr && canDrive(*motion.track, *field)) {
            timeline_.motions_[&node].emplace_back(port.name, motion);
            pending_.emplace_back(port, motion);
        } else {
            document_.warn(node.place, fmt::format("a ROUTE to {}.{:.80} is ignored: it cannot be animated that way",
                                                   node.type->name, port.name));
        }
    }

    void interpolate(const Node& interpolator, const Motion& fraction) {
        const Track curve = trackOf(interpolator);
        if (curve.times.empty()) return;
        // Chained interpolators multiply their keys.
        const std::uint64_t keys = composedKeyCount(*fraction.track, curve);
        document_.context().check(Limit::nodes, keys);
        document_.context().spend(Limit::vertices, keys * (1 + curve.width / 3));
        pending_.emplace_back(Port{&interpolator, "value"},
                              Motion{fraction.clock, std::make_shared<Track>(composed(*fraction.track, curve))});
    }

    Timeline& timeline_;
    Document& document_;
    std::vector<Route> routes_;
    std::set<const Node*> awaitingStart_;
    std::set<Port> reached_;
    std::vector<std::pair<Port, Motion>> pending_;
};

Timeline::Timeline(std::span<const Route> routes, Document& document) {
    const auto isClock = [](const Route& route) {
        return route.from.node->kind() == Kind::timeSensor && route.from.name == "fraction";
    };
    if (std::ranges::none_of(routes, isClock)) return;
    Router router(*this, routes, document);
    for (const Route& route : routes) {
        if (isClock(route)) router.start(route.from);
    }
}

const Motion* Timeline::motion(const Node& node, std::string_view field) const {
    const auto found = motions_.find(&node);
    if (found == motions_.end()) return nullptr;
    for (const auto& [name, driven] : found->second) {
        if (name == field) return &driven;
    }
    return nullptr;
}

std::uint64_t Timeline::keyCount(const Node* node) const {
    const auto found = motions_.find(node);
    if (found == motions_.end()) return 0;
    std::uint64_t count = 0;
    for (const auto& [name, driven] : found->second) count += driven.track->times.size();
    return count;
}

void Timeline::drive(const Node& node, std::string_view field, Channel target, const Conversion& convert) {
    const Motion* driven = motion(node, field);
    if (driven == nullptr) return;
    Track track = *driven->track;
    if (convert) convert(track);
    drive(driven->clock, std::move(track), std::move(target));
}

void Timeline::drive(std::size_t clock, Track track, Channel target) {
    Animation& animation = animations_[clock];
    for (float& time : track.times) time = float(time * animation.duration);
    target.times = std::move(track.times);
    target.values = std::move(track.values);
    animation.channels.push_back(std::move(target));
}

void Timeline::addTo(Scene& scene, NodeId owner) {
    for (Animation& animation : animations_) {
        if (!animation.channels.empty()) scene.addAnimation(std::move(animation), owner);
    }
}

Timeline::Conversion linearMap(double scale, double offset) {
    return [=](Track& track) {
        for (float& number : track.values) number = float(scale * number + offset);
    };
}

} // namespace gnomon::vrml
