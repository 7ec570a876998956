// Shadow look-ups, for every kind of light and both lighting models: the bias, PCF and PCSS.
//
// A receiver is taken to be a plane. Each tap compares against that plane's depth at the tap's own texel,
// so a flat surface needs no bias however wide the filter. The plane is lifted along its normal by a part of
// a texel, to clear rounding and simplified casters. The place that is looked up never moves, so neither do edges.
//
// At a grazing angle such a plane runs almost along the light, and would rise past real blockers. So there only the
// taps that it covers get all of the lift, and the more that a tap has been raised, the less it counts.
#include "lib/frame.glsl"
#include "lib/shadow_maps.glsl"
#include "lib/surface.glsl"

const float kNormalOffsetTexels = 0.6;
const float kConstantBias = 3e-7;  // A few steps of a 24-bit map.
const float kNormalRounding = 0.004; // Radians, in the G-buffer's face normal.
const float kGrazingCosine = 0.2;
const float kDoubtfulRise = 4.0; // Texels toward the light, at which a tap counts half.
// Taps are spaced by as many texels as fit in this part of a pixel, so that no edge is sharper than a pixel.
const float kPixelsPerTap = 0.9;

// Where a surface falls in a slice.
struct ShadowPoint {
    vec2 texel;
    ShadowMap map; // Its layer has the widest stride as its fraction, and is negative if there is no slice.
    float depth;  // Biased. Greater is nearer to the light.
    vec2 slope;   // Of the receiver's depth, for each texel.
    vec2 origin;  // The texel from which the slope counts.
    float doubt;  // For each unit of depth that a tap is raised.
    float texelsPerPixel;
    float spread;   // Soft shadows: texels of penumbra for each unit of depth up to the blocker.
    float widest;   // In texels.
    vec2 offAxis;   // The tangent from a lamp's axis, along which a round penumbra is stretched.
};

// How a surface meets one light.
struct Incidence {
    float cosine; // Never too high, since that would leave the bias short.
    float lift;   // Metres along the normal, besides the part that scales with the texel.
    bool behind;  // The surface is flat, and faces away.
};

Incidence incidence(Surface s, vec3 toLight) {
    float cosine = dot(s.faceNormal, toLight);
    bool curved = s.bulge > 0.0;
    // Near the terminator a facet may face away where the smooth surface does not. There the whole bulge
    // lifts it clear of its neighbours; elsewhere only enough to cover a simplified mesh.
    float lift = mix(min(0.6 * s.bulge, 0.5 * s.pixel), s.bulge, saturate(1.0 - 4.0 * cosine));
    float least = curved ? 0.5 * dot(s.normal, toLight) : 0.0;
    return Incidence(max(max(cosine - kNormalRounding, least), 1e-3), lift + s.uncertainty,
                     !curved && cosine < -kNormalRounding);
}

// Metres toward the light. `tuning` has the light's own bias and slope bias.
float biasDistance(Incidence meeting, float texelSize, vec4 tuning) {
    float bias = kNormalOffsetTexels * texelSize / max(meeting.cosine, kGrazingCosine) + meeting.lift / meeting.cosine;
#ifdef TUNED_BIAS
    bias += texelSize * (tuning.x + tuning.y * sqrt(1.0 - meeting.cosine * meeting.cosine) / meeting.cosine);
#endif
    return bias;
}

// `texelDepth` is the depth of one texel's length along the light.
void setPlane(inout ShadowPoint p, vec2 normal, Incidence meeting, float texelDepth) {
    p.slope = normal * (-texelDepth / meeting.cosine);
    // Sideways, by the part of the lift that `biasDistance` leaves out.
    p.origin = p.texel + normal * (kNormalOffsetTexels * max(1.0 - meeting.cosine * (1.0 / kGrazingCosine), 0.0));
    p.doubt = (1.0 / kDoubtfulRise) / texelDepth;
}

vec3 trust(vec3 doubt) {
    doubt *= doubt;
    return 1.0 / (1.0 + doubt * doubt);
}

vec3 tapRow(ShadowMap map, vec3 columns, float row, vec3 depths) {
    return vec3(compareTexel(map, vec2(columns.x, row), depths.x), compareTexel(map, vec2(columns.y, row), depths.y),
                compareTexel(map, vec2(columns.z, row), depths.z));
}

vec3 quadraticWeights(float t) {
    return vec3(0.5 * (0.5 - t) * (0.5 - t), 0.75 - t * t, 0.5 * (0.5 + t) * (0.5 + t));
}

// 3 x 3 comparisons under a quadratic B-spline, which has no creases for the eye to find. On llvmpipe nine
// unfiltered taps cost half as much as the four bilinear ones that would cover them.
float filteredShadow(ShadowPoint p) {
    float stride = clamp(p.texelsPerPixel * kPixelsPerTap, 1.0, fract(p.map.layer) * (1.0 / kStrideFraction));
    stride = intBitsToFloat(floatBitsToInt(stride) & 0x7f800000); // Down to a power of two.
    vec2 lattice = (p.texel - 0.5) / stride;
    vec2 middle = floor(lattice + 0.5);
    vec3 columns = (middle.x + vec3(-1.0, 0.0, 1.0)) * stride + 0.5;
    vec3 rows = (middle.y + vec3(-1.0, 0.0, 1.0)) * stride + 0.5;
    // Where the plane falls away from the light, the surface may not: it is held level there.
    vec3 across = max((columns - p.origin.x) * p.slope.x, 0.0);
    vec3 along = max((rows - p.origin.y) * p.slope.y, 0.0);
    vec3 depths = p.depth + across;
    mat3 taps = mat3(tapRow(p.map, columns, rows.x, depths + along.x), tapRow(p.map, columns, rows.y, depths + along.y),
                     tapRow(p.map, columns, rows.z, depths + along.z));
    vec3 columnWeights = quadraticWeights(lattice.x - middle.x) * trust(across * p.doubt);
    vec3 rowWeights = quadraticWeights(lattice.y - middle.y) * trust(along * p.doubt);
    float total = dot(columnWeights, vec3(1.0)) * dot(rowWeights, vec3(1.0));
    return min(dot(columnWeights, taps * rowWeights) * (1.000001 / total), 1.0); // Exactly 1 if all are lit.
}

#ifdef SOFT_SHADOWS
#include "lib/soft_shadow.glsl"
#endif

// 1 is lit, 0 is blocked.
float shadowAt(ShadowPoint p, vec2 fragment) {
#ifdef SOFT_SHADOWS
    float lit = softShadow(p, fragment);
#else
    float lit = filteredShadow(p);
#endif
    return p.map.layer < 0.0 ? 1.0 : lit;
}

// `position` and `normal` are in the face's u, v and w. `slice` and `tuning` are texels of the lamp's record.
ShadowPoint lampShadowPoint(vec3 position, vec3 normal, float distance, Incidence meeting, float pixel, float near,
                            int tier, vec4 slice, vec4 tuning) {
    float perDepth = 1.0 / position.z;
    float perDistance = 1.0 / distance;
    float texelSize = position.z / slice.z;
    float depth = near * perDepth;
    ShadowPoint p;
    p.offAxis = position.xy * perDepth;
    p.texel = p.offAxis * slice.z + slice.xy;
    p.map = ShadowMap(slice.w, tier, 2.0 * slice.z);
    // The maps hold near / w, in which planes stay planes.
    p.depth = depth * (1.0 + biasDistance(meeting, texelSize, tuning) * perDistance) + kConstantBias;
    setPlane(p, normal.xy, meeting, depth * texelSize * perDistance);
    p.texelsPerPixel = pixel * perDepth * slice.z;
    p.spread = (tuning.z < 0.0 ? -tuning.z * distance : tuning.z) * slice.z / near;
    p.widest = min(tuning.w * slice.z, p.spread * depth * 4.0);
    return p;
}

// `position` and `normal` are in the sun's u, v and w; `slice`, `depths` and `tuning` are texels of its record.
ShadowPoint sunShadowPoint(vec3 position, vec3 normal, Incidence meeting, float pixel, vec4 slice, vec4 depths,
                           vec4 tuning) {
    float texelSize = 1.0 / slice.z;
    ShadowPoint p;
    p.offAxis = vec2(0.0);
    p.texel = position.xy * slice.z + slice.xy;
    p.map = ShadowMap(slice.w, 0, 0.0);
    p.depth = depths.x - depths.y * (position.z - biasDistance(meeting, texelSize, tuning)) + kConstantBias;
    setPlane(p, normal.xy, meeting, depths.y * texelSize);
    p.texelsPerPixel = pixel * slice.z;
    p.spread = tuning.z * slice.z / depths.y;
    p.widest = depths.z;
    return p;
}
