// Copies the finished picture to the caller's framebuffer, which a blit cannot do if that is multisampled.
uniform sampler2D source;
uniform ivec2 origin;

out vec4 result;

void main() {
    result = texelFetch(source, ivec2(gl_FragCoord.xy) - origin, 0);
}
