// The entry point of a pass that computes each pixel of a texture: as a compute shader where that is
// quicker, else as a fragment shader. The file that includes this one defines `shadePixel`.

vec4 shadePixel(ivec2 pixel);

#ifdef COMPUTE
layout(local_size_x = COMPUTE, local_size_y = COMPUTE) in;
layout(binding = 0) writeonly uniform image2D result;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(pixel, imageSize(result)))) imageStore(result, pixel, shadePixel(pixel));
}
#else
out vec4 result;

void main() {
    result = shadePixel(ivec2(gl_FragCoord.xy));
}
#endif
