// Rectangles in clip space, at the far end of depth. Two triangles for each texel of the table.
uniform samplerBuffer tileTable;

void main() {
    vec4 rect = texelFetch(tileTable, gl_VertexID / 6);
    int corner = gl_VertexID % 6;
    vec2 place = vec2(corner % 2 == 0 ? rect.x : rect.z, corner < 2 || corner == 3 ? rect.y : rect.w);
    gl_Position = vec4(place, -1.0, 1.0);
}
