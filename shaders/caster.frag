// Depth alone, with holes where a material lets light through.
#ifdef CUT_OUT
#include "lib/material.glsl"
#endif

void main() {
#ifdef CUT_OUT
#if defined(ALPHA_MASK) || defined(ALPHA_BLEND)
    if (materialBaseColor().a < materialTexel(kMaterialSurface).z) discard;
#endif
#ifdef TRANSMISSION
    if (materialTransmission() * (1.0 - materialMetallicRoughness().x) > 0.5) discard;
#endif
#endif
}
