// Lights what the G-buffer cannot hold.
#include "lib/material_surface.glsl"
#include "lib/lighting.glsl"

out vec4 result;

void main() {
    result = lightSurface(materialSurface(), ivec2(gl_FragCoord.xy));
    discardHoles();
}
