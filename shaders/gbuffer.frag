#include "lib/gbuffer.glsl"
#include "lib/material_surface.glsl"

layout(location = 0) out uint word0;
layout(location = 1) out uint word1;
layout(location = 2) out uint word2;
#ifdef FOURTH_WORD
layout(location = 3) out uint word3;
#endif
#ifdef NODE_IDS
layout(location = 4) out uint node;
#endif

void main() {
    Surface surface = materialSurface();
    discardHoles();
#ifdef NODE_IDS
    // A blended surface is the one that a pixel sees where it hides most of what is behind.
    if (surface.alpha < 0.5) discard;
    node = uint(instanceFacts.w);
#endif
    uvec4 words = packSurface(surface);
    word0 = words.x;
    word1 = words.y;
    word2 = words.z;
#ifdef FOURTH_WORD
    word3 = words.w;
#endif
}
