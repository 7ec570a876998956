// The vertex attributes, and the passing on of those that materials read. GLSL 3.30 wants literal
// locations, so they arrive as macros.

layout(location = POSITION_ATTRIBUTE) in vec3 position;
layout(location = INSTANCE_ATTRIBUTE) in vec4 instance[5];

#ifdef VERTEX_COLORS
layout(location = COLOR_ATTRIBUTE) in vec4 color;
out vec4 vertexColor;
#endif
#ifdef UV_SETS
layout(location = UV_ATTRIBUTE) in vec2 uv[UV_SETS];
out vec2 vertexUv[UV_SETS];
#endif

void passOnPaint() {
#ifdef VERTEX_COLORS
    vertexColor = color;
#endif
#ifdef UV_SETS
    for (int i = 0; i < UV_SETS; ++i) vertexUv[i] = uv[i];
#endif
}
