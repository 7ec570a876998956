// The uniform block of every shader. C++ includes this file with glm's types in scope; all fields are
// multiples of 16 bytes, so both lay it out alike. "Relative" is world space with the eye at the origin.
#pragma once

struct FrameUniforms {
    mat4 clipFromRelative;
    vec4 pictureCorner; // xyz: sideways part of the ray through the bottom left corner; w: 1 in perspective, else 0
    vec4 pixelRight;    // xyz: its change for each pixel; w: a pixel's size at depth 0
    vec4 pixelUp;       // xyz: its change for each pixel; w: a pixel's growth for each metre of depth
    vec4 forward;       // xyz: the camera's axis; w: the uncertainty of a depth buffer value
    vec4 depthDecoding; // depth is (x + y d) / (z + w d)
    ivec4 tiles;     // log2 of a tile's pixels, tiles in a row, the record of the light to debug, the sample's number
    vec4 levels;     // factor of emissive, of the environment, unused; the sample's weight
    vec4 background; // premultiplied, in the space that samples are summed in
    vec4 fog;        // colour, 1 / visibility range
    mat4 backdropFromWorld;
    vec4 panoramaSides[6]; // corner and size in texels: right, left, top, bottom, back, front
};
