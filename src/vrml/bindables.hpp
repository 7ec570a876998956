#pragma once
#include "vrml/pictures.hpp"
#include "vrml/stage.hpp"

namespace gnomon::vrml {

/// Collects Viewpoints, NavigationInfos, Backgrounds and Fogs. As the standard has it, the first of each in the
/// main file is in force, and none from an Inline is.
class Bindables {
public:
    void add(const Node& node, NodeId holder, bool inlined);

    /// Gives the scene its cameras and its atmosphere.
    void bind(Stage& stage, Pictures& pictures) const;

private:
    struct Placed {
        const Node* node = nullptr;
        NodeId holder{};
    };

    std::vector<Placed> viewpoints_;
    std::vector<Placed> inlinedViewpoints_;
    Placed navigation_;
    Placed background_;
    Placed fog_;
};

} // namespace gnomon::vrml
