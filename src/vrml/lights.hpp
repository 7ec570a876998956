#pragma once
#include "vrml/stage.hpp"

namespace gnomon::vrml {

/// Places and aims `holder`, and gives it the light. A DirectionalLight shines on what is below `scope`, or on
/// everything if that is null.
void placeLight(const Node& node, NodeId holder, NodeId scope, Stage& stage);

/// Gives `holder` the castShadows, receiveShadows and mobility of a group or Shape.
void applyShadowFlags(const Node& node, NodeId holder, Stage& stage);

} // namespace gnomon::vrml
