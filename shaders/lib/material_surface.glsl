// The surface of the fragment being drawn, from geometry.vert's outputs and the material.
#include "lib/frame.glsl"
#include "lib/material.glsl"
#include "lib/surface.glsl"

in vec4 vertexPlace;
#ifdef VERTEX_NORMALS
in vec4 vertexPlane;
#endif
#ifdef VERTEX_TANGENTS
in vec4 vertexTangent;
#endif

// The normal before any normal map: on the eye's side, and the face's own where the mesh has none.
vec3 vertexNormal(vec3 faceNormal) {
#ifdef VERTEX_NORMALS
    return unit((gl_FrontFacing ? vertexPlane.xyz : -vertexPlane.xyz) + 1e-6 * faceNormal);
#else
    return faceNormal;
#endif
}

// Bends `n` by a normal map's texel. Without tangents in the mesh, they follow the UVs across the screen.
vec3 mappedNormal(vec3 n, vec3 texel, float scale, vec2 uv) {
    float side = gl_FrontFacing ? 1.0 : -1.0;
#ifdef VERTEX_TANGENTS
    vec3 tangent = unit(vertexTangent.xyz - n * dot(n, vertexTangent.xyz));
    vec3 bitangent = cross(n * side, tangent) * sign(vertexTangent.w);
#else
    vec2 uvRight = dFdx(uv);
    vec2 uvUp = dFdy(uv);
    float winding = sign(uvRight.x * uvUp.y - uvRight.y * uvUp.x);
    vec3 alongU = (dFdx(vertexPlace.xyz) * uvUp.y - dFdy(vertexPlace.xyz) * uvRight.y) * winding;
    vec3 tangent = unit(alongU - n * dot(n, alongU));
    vec3 bitangent = cross(n, tangent) * -winding; // V runs down the image, and the map's Y up it.
#endif
    vec3 bent = texel * 2.0 - 1.0;
    return unit((tangent * bent.x + bitangent * bent.y) * scale * side + n * max(bent.z, 1e-3));
}

Surface materialSurface() {
    Surface s;
    s.position = vertexPlace.xyz;
    s.depth = dot(vertexPlace.xyz, frame.forward.xyz);
    s.toEye = -viewDirection(gl_FragCoord.xy);
    s.pixel = vertexPlace.w;
    s.uncertainty = 1e-6 * s.depth;
    s.bulge = 0.0;
#ifdef TRIANGLES
    float perPixel = 1.0 / s.pixel;
    s.faceNormal = unit(cross(dFdx(vertexPlace.xyz) * perPixel, dFdy(vertexPlace.xyz) * perPixel) + 1e-12);
    s.normal = vertexNormal(s.faceNormal);
#ifdef VERTEX_NORMALS
    // The mean height of the vertices' planes above this point (Hanika, "Hacking the Shadow Terminator").
    float height = (vertexPlane.w - dot(vertexPlane.xyz, vertexPlace.xyz)) * (gl_FrontFacing ? 1.0 : -1.0);
    if (dot(s.normal, s.faceNormal) < 0.9999 || height * perPixel > 0.02) s.bulge = max(height, 1e-20);
#endif
#else
    s.faceNormal = s.normal = vertexNormal(s.toEye);
#endif
#ifdef NORMAL_TEXTURE
    s.normal = mappedNormal(s.normal, SAMPLE(NORMAL_TEXTURE, NORMAL_UV).xyz, materialTexel(kMaterialSurface).w,
                            textureUv(NORMAL_TEXTURE, NORMAL_UV));
#endif

    vec4 color = materialBaseColor();
    s.baseColor = color.rgb;
    s.alpha = 1.0;
#if defined(ALPHA_BLEND)
    s.alpha = color.a;
#endif
    vec2 metallicRoughness = materialMetallicRoughness();
    s.metallic = metallicRoughness.x;
    s.roughness = metallicRoughness.y;
    s.occlusion = materialOcclusion();
    s.emissive = materialEmissive() * frame.levels.x;
    s.material = int(instanceFacts.x);
    s.receivesShadows = instanceFacts.y != 0.0;
    s.scope = int(instanceFacts.z);
    s.unlit = UNLIT != 0;
    s.ground = GROUND_MATERIAL != 0;
    return s;
}

// Call it after the last texture look-up: derivatives are undefined once a neighbour is gone.
void discardHoles() {
#ifdef ALPHA_MASK
    if (materialBaseColor().a < materialTexel(kMaterialSurface).z) discard;
#endif
}
