// Reads one texel of a slice, which is a tile of the atlas or a face in a cube-map array.
uniform sampler2DArrayShadow shadowAtlas;
uniform sampler2DArray shadowDepths;

// Where a slice is kept.
struct ShadowMap {
    float layer; // May have a fraction under a half.
    int tier;    // 0 for the atlas.
    float side;  // Of a cube's face, in texels.
};

#if CUBE_TIERS > 0 && defined(CUBE_FACES)
#define CUBE_MAPS
uniform samplerCubeArrayShadow shadowCubes[CUBE_TIERS];
uniform samplerCubeArray shadowCubeDepths[CUBE_TIERS];

// The direction of a texel, and the cube's index. A texel past the face's edge falls on the next face, whose w is
// `stretch` times this one's.
vec4 cubePlace(ShadowMap map, vec2 texel, out float stretch) {
    vec2 t = texel * (2.0 / map.side) - 1.0;
    stretch = max(1.0, max(abs(t.x), abs(t.y)));
    int face = int(map.layer) % 6;
    float way = face % 2 == 0 ? 1.0 : -1.0;
    vec3 direction = face < 2 ? vec3(way, -t.y, -way * t.x)
                   : face < 4 ? vec3(t.x, way, way * t.y)
                              : vec3(way * t.x, -t.y, way);
    return vec4(direction, int(map.layer) / 6);
}
#endif

// 1 if `depth` is at least as near to the light as what the texel holds, else 0.
float compareTexel(ShadowMap map, vec2 texel, float depth) {
#ifdef CUBE_MAPS
    if (map.tier > 0) {
        float stretch;
        vec4 place = cubePlace(map, texel, stretch);
        if (map.tier == CUBE_TIERS) return texture(shadowCubes[CUBE_TIERS - 1], place, depth / stretch);
        return texture(shadowCubes[0], place, depth / stretch);
    }
#endif
    return texture(shadowAtlas, vec4(texel * (1.0 / float(ATLAS_SIZE)), map.layer, depth));
}

float readTexel(ShadowMap map, vec2 texel) {
#ifdef CUBE_MAPS
    if (map.tier > 0) {
        float stretch;
        vec4 place = cubePlace(map, texel, stretch);
        if (map.tier == CUBE_TIERS) return texture(shadowCubeDepths[CUBE_TIERS - 1], place).r * stretch;
        return texture(shadowCubeDepths[0], place).r * stretch;
    }
#endif
    return texture(shadowDepths, vec3(texel * (1.0 / float(ATLAS_SIZE)), map.layer)).r;
}
