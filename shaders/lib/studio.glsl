// The built-in environment: a grey room and four round soft boxes, with a mean radiance of 1. It is a formula
// whose edges widen with roughness, so it needs no texture and no prefiltering.
#include "lib/frame.glsl"

// The directions of the key, fill, rim and front boxes, by coordinate.
const vec4 kBoxX = vec4(-0.383, 0.936, -0.313, 0.168);
const vec4 kBoxY = vec4(0.643, 0.309, 0.407, 0.259);
const vec4 kBoxZ = vec4(0.663, -0.165, -0.858, 0.951);
const vec4 kBoxRadii = vec4(0.38, 0.34, 0.42, 0.2);   // As chords of the unit sphere.
const vec4 kBoxShares = vec4(0.12, 0.11, 0.11, 0.04); // Of all the light.
const float kRoomShare = 1.0 - (kBoxShares.x + kBoxShares.y + kBoxShares.z + kBoxShares.w);

// The radiance from around `direction`, which has Y up. A roughness of 1 weighs it by the cosine.
vec3 studioRadiance(vec3 direction, float roughness) {
    float alpha = roughness * roughness;
    float blur = 0.03 + alpha * (2.2 - 1.23 * alpha);

    // Solid angle is proportional to a chord's square, so a fade that is symmetric in it keeps a box's power.
    vec4 squaredChords = 2.0 - 2.0 * (kBoxX * direction.x + kBoxY * direction.y + kBoxZ * direction.z);
    vec4 inner = max(kBoxRadii - blur, 0.0);
    vec4 outer = kBoxRadii + 1.15 * blur;
    inner *= inner;
    outer *= outer;
    vec4 within = clamp((outer - squaredChords) / (outer - inner), 0.0, 1.0);
    float boxes = dot(within * within * (3.0 - 2.0 * within), 8.0 * kBoxShares / (outer + inner));

    // A horizon gives a mirror its shape: bright just above, and dark just below.
    float room = 1.0 + 0.65 * clamp(direction.y / blur, -1.0, 1.0) - (0.55 - 0.13 * alpha) * direction.y;
    return vec3(kRoomShare * room + boxes);
}
