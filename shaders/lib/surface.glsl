// What lighting needs to know about the point that a pixel sees.

struct Surface {
    vec3 position;   // From the eye.
    vec3 toEye;
    vec3 normal;     // For shading.
    vec3 faceNormal; // Of the triangle, on the eye's side.
    float depth;
    float pixel;       // Metres that a pixel spans here.
    float uncertainty; // Metres by which `position` may be wrong.
    float bulge;     // Metres up to the curved surface that the normals describe. Exactly 0 where it is flat.
    vec3 baseColor;
    float alpha;
    float metallic;
    float roughness;
    float occlusion;
    vec3 emissive; // Exposed.
    int material;
    int scope; // Which VRML suns light it.
    bool unlit;
    bool receivesShadows;
    bool ground;
};
