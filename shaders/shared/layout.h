// Numbers that C++ and GLSL must agree on. Both include this file.
#pragma once

// Vertex attribute locations.
const int kPositionAttribute = 0;
const int kNormalAttribute = 1;
const int kTangentAttribute = 2;
const int kColorAttribute = 3;
const int kUvAttribute = 4;       // The first of four.
const int kInstanceAttribute = 8; // The first of five.

// The texels of a material's record.
const int kMaterialBaseColor = 0;    // RGBA
const int kMaterialSurface = 1;      // metallic, roughness, alpha cutoff, normal scale
const int kMaterialEmissive = 2;     // RGB, occlusion strength
const int kMaterialSpecular = 3;     // RGB, strength
const int kMaterialClearcoat = 4;    // strength, roughness, normal scale, the base's index of refraction
const int kMaterialSheen = 5;        // RGB, roughness
const int kMaterialAbsorption = 6;   // RGB coefficient for each metre, unused
const int kMaterialTransmission = 7; // transmission, thickness, VRML ambient intensity, VRML shininess
const int kMaterialTexels = 8;

// The texels of a light's record. Colours are exposed, and 1 makes a white surface white.
const int kLightColor = 0;  // RGB, shadow strength
const int kLightTuning = 1; // bias, slope bias, size (negative: as an angle), widest penumbra
const int kLightVrml = 2;   // lamp: attenuation; sun: first scope, last scope, unused; both: ambient intensity

const int kLampPlace = 3;    // position from the eye, 1 / range squared
const int kLampRotation = 4; // lamp from world, as a quaternion
const int kLampCone = 5;     // scale, offset (VRML: of the angle; else of its cosine), near plane, kind
const int kLampSlices = 6;   // for each face: atlas texel of the axis, texels for each unit of tangent, layer
const int kLampTexels = 12;

const int kSunDirection = 3; // toward the sun, unused
const int kSunAxisX = 4;     // of its maps, distance at which shadows start to fade
const int kSunAxisY = 5;     // of its maps, distance at which they have faded
const int kSunSplits = 6;    // distance at which each cascade but the last ends
const int kSunSlices = 7;    // for each cascade: atlas texel of the eye, texels a metre, layer
const int kSunDepths = 11;   // for each cascade: depth of the eye, depth lost a metre, widest penumbra, unused
const int kSunTexels = 15;

// Bits of a lamp's kind, and above them the tier of its cube.
const int kLampHasOneSlice = 1;
const int kLampIsVrml = 2;
const int kLampTierStep = 4;

// A lamp with one slice keeps it as this face: the one along -Z.
const int kSpotFace = 5;

// A slice's layer carries the widest filter stride that its margin allows, times this, as its fraction.
const float kStrideFraction = 1.0 / 16.0;
// The share of a cascade, at its far end, over which it blends into the next.
const float kCascadeBlend = 0.06f;
// The widest penumbra of a sun, in texels.
const float kSunPenumbraTexels = 48.0;
// A slice's farthest depths are summarised in a grid of this many cells a side.
const int kSummaryCells = 16;

// An environment map holds octahedral squares whose outer texels are centred on their edges, so that filtering
// needs no border. The mirror level comes first. After it is a row of levels at even steps of roughness up to 1,
// each with half the cells of the last, down to the fewest.
const int kMirrorCells = 512;
const int kRoughCells = 128;
const int kFewestRoughCells = 32;
const int kRoughLevels = 6;
const int kEnvironmentWidth = kRoughLevels * (kRoughCells + 1);
const int kEnvironmentHeight = kMirrorCells + kRoughCells + 2;
// A backdrop's gradient, from zenith to nadir, at even steps of y / (|y| + |xz|).
const int kSkyTexels = 1024;
