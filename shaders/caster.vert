// Places a caster in one tile of an atlas layer, so that one draw can fill many slices. instance[0 to 3]
// are the columns of clip-from-mesh for the slice; instance[4] is the tile's middle and scale, and the material.
#include "lib/vertex.glsl"

// A lamp's depths are near / w. What is this many times nearer still is taken to touch the lamp, and does not
// cast: else rounding would decide which side of a surface a lamp that sits on it lights.
const float kTouchingDepth = 256.0;

out float gl_ClipDistance[5];
#ifdef CUT_OUT
flat out vec4 instanceFacts;
#endif

void main() {
    vec4 clip = mat4(instance[0], instance[1], instance[2], instance[3]) * vec4(position, 1.0);
    gl_ClipDistance[0] = clip.w + clip.x;
    gl_ClipDistance[1] = clip.w - clip.x;
    gl_ClipDistance[2] = clip.w + clip.y;
    gl_ClipDistance[3] = clip.w - clip.y;
    bool lamp = vec3(instance[0].w, instance[1].w, instance[2].w) != vec3(0.0);
    gl_ClipDistance[4] = lamp ? kTouchingDepth * clip.w - clip.z : 1.0;
    gl_Position = vec4(clip.xy * instance[4].z + instance[4].xy * clip.w, clip.zw);
#ifdef CUT_OUT
    instanceFacts = instance[4].wwww;
    passOnPaint();
#endif
}
