// The G-buffer, as the passes after it see it.
#include "lib/gbuffer.glsl"

uniform sampler2D depthBuffer;
uniform usampler2D surfaceWords[4];

// False where nothing was drawn.
bool readSurface(ivec2 pixel, out Surface surface) {
    float stored = texelFetch(depthBuffer, pixel, 0).r;
    uvec4 words = uvec4(texelFetch(surfaceWords[0], pixel, 0).r, texelFetch(surfaceWords[1], pixel, 0).r,
                        texelFetch(surfaceWords[2], pixel, 0).r, 0u);
#ifdef FOURTH_WORD
    words.w = texelFetch(surfaceWords[3], pixel, 0).r;
#endif
    surface = unpackSurface(words, vec2(pixel) + 0.5, stored);
    return stored > 0.0;
}
