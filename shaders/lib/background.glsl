// What shows where no geometry does: premultiplied, and in the space that samples are summed in.
#include "lib/frame.glsl"

vec4 backgroundAt(ivec2 pixel) {
    return frame.background;
}
