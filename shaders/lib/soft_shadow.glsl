// Percentage-closer soft shadows (Fernando, 2005): find how far up the blockers are, then filter over the
// disc that the light covers from there. shadow.glsl includes this file.

const int kTapsPerRound = 8;
const int kMostRounds = 3;
// For each texel across. It is reached where the light is about two degrees above the surface.
const float kMostDoubt = 7.0;
// A turn by the golden angle, which spreads any number of taps evenly.
const mat2 kGoldenTurn = mat2(-0.7373689, 0.6754903, -0.6754903, -0.7373689);

// The middle of the texel at `offset`, and the receiver's depth there.
vec3 planeTap(ShadowPoint p, vec2 offset) {
    vec2 texel = floor(p.texel + offset) + 0.5;
    return vec3(texel, p.depth + max(dot(texel - p.origin, p.slope), 0.0));
}

float softShadow(ShadowPoint p, vec2 fragment) {
    // Turning the taps from pixel to pixel, and from sample to sample, trades bands for fine grain.
    float noise = fract(dot(fragment, vec2(0.7548777, 0.5698403)) + float(frame.tiles.w) * 0.618034);
    vec2 spoke = vec2(cos(2.0 * kPi * noise), sin(2.0 * kPi * noise));
    mat2 stretch = mat2(1.0) + outerProduct(p.offAxis, p.offAxis) / (1.0 + sqrt(1.0 + dot(p.offAxis, p.offAxis)));

    // The search is denser toward the middle, where thin blockers and narrow penumbras are.
    float blockers = 0.0;
    float penumbra = 0.0;
    for (int i = 0; i < kTapsPerRound; ++i) {
        float reach = (float(i) + 1.0 - noise) / float(kTapsPerRound);
        reach *= reach * p.widest;
        spoke = kGoldenTurn * spoke;
        vec3 at = planeTap(p, stretch * spoke * reach);
        float stored = readTexel(p.map, at.xy);
        float blocks = float(stored > at.z);
        blockers += blocks;
        penumbra += blocks * (stored - p.depth);
    }
    float radius = min(penumbra * p.spread / max(blockers, 1.0), p.widest);

    int rounds = clamp(int(radius * 0.3), 1, kMostRounds);
    float perTap = 1.0 / float(rounds * kTapsPerRound);
    float area = noise * perTap;
    float lit = 0.0;
    do {
        for (int i = 0; i < kTapsPerRound; ++i) {
            spoke = kGoldenTurn * spoke;
            vec3 at = planeTap(p, stretch * spoke * (radius * sqrt(area)));
            lit += compareTexel(p.map, at.xy, at.z);
            area += perTap;
        }
    } while (--rounds > 0);
    // A penumbra narrower than the plain filter is the plain filter. So is one at an angle that is too grazing to trust.
    float trusted = saturate(kMostDoubt - length(p.slope) * p.doubt);
    return mix(filteredShadow(p), lit * perTap, saturate(radius - 0.75) * trusted);
}
