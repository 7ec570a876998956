#include "shared/layout.h"

uniform samplerBuffer materialTable;

vec4 materialTexel(int material, int texel) {
    return texelFetch(materialTable, material * kMaterialTexels + texel);
}
