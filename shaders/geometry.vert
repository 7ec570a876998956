// Places a mesh for the camera. instance[0 to 2] are the rows of relative-from-mesh; instance[3] is
// material, receives, scope and node; instance[4].x is 1 / scale, negative if it mirrors.
#include "lib/frame.glsl"
#include "lib/vertex.glsl"

// The forward pass draws over the depths that the G-buffer pass left.
invariant gl_Position;

out vec4 vertexPlace; // From the eye; and a pixel's size there, which spares each fragment some uniforms.
flat out vec4 instanceFacts;
#ifdef VERTEX_NORMALS
layout(location = NORMAL_ATTRIBUTE) in vec3 normal;
out vec4 vertexPlane; // The plane that touches the smooth surface at the vertex.
#endif
#ifdef VERTEX_TANGENTS
layout(location = TANGENT_ATTRIBUTE) in vec4 tangent;
out vec4 vertexTangent;
#endif
#ifdef VOLUME
flat out float instanceScale;
#endif

void main() {
    vec3 relative = vec4(position, 1.0) * mat3x4(instance[0], instance[1], instance[2]);
    gl_Position = frame.clipFromRelative * vec4(relative, 1.0);
    vertexPlace = vec4(relative, pixelSize(dot(relative, frame.forward.xyz)));
    instanceFacts = instance[3];
    passOnPaint();
#ifdef VOLUME
    instanceScale = 1.0 / abs(instance[4].x);
#endif

    mat3 rows = mat3(instance[0].xyz, instance[1].xyz, instance[2].xyz) * abs(instance[4].x);
    float handedness = sign(instance[4].x);
#ifdef VERTEX_NORMALS
    // Cofactors turn normals as the inverse transpose does, and also when an axis is squashed flat.
    mat3 cofactors = mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
    vec3 n = unit(normal * cofactors) * handedness;
    vertexPlane = vec4(n, dot(n, relative));
#endif
#ifdef VERTEX_TANGENTS
    vertexTangent = vec4(unit(tangent.xyz * rows), tangent.w * handedness);
#endif
}
