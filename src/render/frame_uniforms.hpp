#pragma once
#include "plan/eye.hpp"
#include "scene/staging.hpp"

namespace gnomon {

namespace glsl {
using glm::ivec4;
using glm::mat4;
using glm::vec4;
#include "shared/frame_uniforms.h"
} // namespace glsl

/// The fields that follow from the camera.
void setEye(glsl::FrameUniforms& uniforms, const Eye& eye, bool clipControl);
/// The fields that follow from the scene's staging and surroundings.
void setLook(glsl::FrameUniforms& uniforms, const Staging& staging, const Atmosphere* atmosphere,
             const Settings& settings);

} // namespace gnomon
