// The light from all around: the studio, or with ENVIRONMENT_MAP a picture that plan/environment_map prefiltered.
#include "lib/frame.glsl"
#include "lib/studio.glsl"

// An environment has Y up.
vec3 environmentFromWorld(vec3 direction) {
#ifdef Z_UP
    return vec3(direction.x, direction.z, -direction.y);
#else
    return direction;
#endif
}

#ifdef ENVIRONMENT_MAP
uniform sampler2D environmentMap;

// 0 to 1, with the upper half of the sphere in the middle.
vec2 octahedralPlace(vec3 d) {
    d /= abs(d.x) + abs(d.y) + abs(d.z);
    return 0.5 + 0.5 * (d.xz + mix(vec2(-1.0), vec2(1.0), greaterThanEqual(d.xz, vec2(0.0))) * max(-d.y, 0.0));
}

vec3 environmentLevel(vec2 place, int level) {
    int cells = level == 0 ? kMirrorCells : max(kRoughCells * 2 >> level, kFewestRoughCells);
    ivec2 corner = level == 0 ? ivec2(0) : ivec2((level - 1) * (kRoughCells + 1), kMirrorCells + 1);
    vec2 texel = vec2(corner) + 0.5 + place * float(cells);
    return textureLod(environmentMap, texel / vec2(kEnvironmentWidth, kEnvironmentHeight), 0.0).rgb;
}
#endif

// Exposed radiance from around `direction`, weighted as a GGX lobe does.
vec3 environmentRadiance(vec3 direction, float roughness) {
#ifdef ENVIRONMENT_MAP
    vec2 place = octahedralPlace(environmentFromWorld(direction));
    float level = roughness * float(kRoughLevels);
    int sharper = min(int(level), kRoughLevels - 1);
    float share = level < 1.0 ? level * level : level - float(sharper); // A lobe widens with roughness squared.
    return mix(environmentLevel(place, sharper), environmentLevel(place, sharper + 1), share) * frame.levels.y;
#else
    return studioRadiance(environmentFromWorld(direction), roughness) * frame.levels.y;
#endif
}

// What a white Lambert surface gives back. The roughest lobe is the cosine.
vec3 environmentDiffuse(vec3 normal) {
#ifdef ENVIRONMENT_MAP
    return environmentLevel(octahedralPlace(environmentFromWorld(normal)), kRoughLevels) * frame.levels.y;
#else
    return environmentRadiance(normal, 1.0);
#endif
}

// What a perfect reflector gives back. A rough one's lobe leans from the mirror direction toward its normal.
vec3 environmentReflection(vec3 normal, vec3 toEye, float roughness) {
    return environmentRadiance(unit(mix(reflect(-toEye, normal), normal, roughness * roughness)), roughness);
}
