// Places a caster in one tile of an atlas layer, so that one draw can fill many slices. instance[0 to 3]
// are the columns of clip-from-mesh for the slice; instance[4] is the tile's middle and scale, and the material.
#include "lib/vertex.glsl"

out float gl_ClipDistance[4];
#ifdef CUT_OUT
flat out vec4 instanceFacts;
#endif

void main() {
    vec4 clip = mat4(instance[0], instance[1], instance[2], instance[3]) * vec4(position, 1.0);
    gl_ClipDistance[0] = clip.w + clip.x;
    gl_ClipDistance[1] = clip.w - clip.x;
    gl_ClipDistance[2] = clip.w + clip.y;
    gl_ClipDistance[3] = clip.w - clip.y;
    gl_Position = vec4(clip.xy * instance[4].z + instance[4].xy * clip.w, clip.zw);
#ifdef CUT_OUT
    instanceFacts = instance[4].wwww;
    passOnPaint();
#endif
}
