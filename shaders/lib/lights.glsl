// Walks the lights of a pixel's tile, and hands each to the lighting model, which defines `Shading` and
// `addLight` before it includes this file.
//
// llvmpipe runs both sides of a branch and one extra pass of a `for`, so this uses `do` loops, and leaves
// out at compile time what the frame's lights do not need.
#include "lib/light_sample.glsl"
#if SHADOWED_SUNS > 0 || defined(LAMP_SHADOWS)
#include "lib/shadow.glsl"
#endif

uniform samplerBuffer lightTable;
uniform usamplerBuffer lightLists;

vec4 lightTexel(int index) {
    return texelFetch(lightTable, index);
}

LightSample sunSample(int record, Surface s) {
    vec4 color = lightTexel(record + kLightColor);
    LightSample light = LightSample(record, lightTexel(record + kSunDirection).xyz, color.rgb, 1.0, 0.0);
#ifdef SCOPED_SUNS
    vec2 scopes = lightTexel(record + kLightVrml).xy;
    light.color *= float(float(s.scope) >= scopes.x && float(s.scope) <= scopes.y);
#endif
    light.ambient = lightTexel(record + kLightVrml).w;
    return light;
}

#if SHADOWED_SUNS > 0
float cascadeDistance(Surface s) {
    return mix(s.depth, length(s.position), frame.pictureCorner.w);
}

int cascadeAt(int record, float distance) {
    return int(dot(step(lightTexel(record + kSunSplits), vec4(distance)), vec4(1.0)));
}

float sunVisibility(int record, Surface s, vec2 fragment) {
    vec4 axisX = lightTexel(record + kSunAxisX);
    vec4 axisY = lightTexel(record + kSunAxisY);
    mat3 axes = mat3(axisX.xyz, axisY.xyz, cross(axisY.xyz, axisX.xyz));
    vec3 position = s.position * axes;
    vec3 normal = s.faceNormal * axes;
    Incidence meeting = incidence(s, -axes[2]);
    vec4 tuning = lightTexel(record + kLightTuning);

    float distance = cascadeDistance(s);
    int cascade = cascadeAt(record, distance);
    vec4 toEnds = 1.0 - distance / lightTexel(record + kSunSplits);
    vec4 blends = step(1e-30, toEnds) * max(1.0 - toEnds * (1.0 / kCascadeBlend), 0.0);
    float next = max(max(blends.x, blends.y), blends.z);
    float weight = 1.0 - next;
    float lit = 0.0;
    do {
        ShadowPoint p = sunShadowPoint(position, normal, meeting, s.pixel, lightTexel(record + kSunSlices + cascade),
                                       lightTexel(record + kSunDepths + cascade), tuning);
        lit += weight * shadowAt(p, fragment);
        weight = next;
        next = 0.0;
        ++cascade;
    } while (weight > 0.0);

    float strength = lightTexel(record + kLightColor).a * saturate((axisY.w - distance) / (axisY.w - axisX.w));
    return s.receivesShadows ? mix(1.0, meeting.behind ? 0.0 : lit, strength) : 1.0;
}
#endif

vec3 rotated(vec4 q, vec3 v) {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

#ifdef LAMP_SHADOWS
// `position` and `normal` are in the lamp's space.
float lampVisibility(int record, Surface s, vec3 toLight, float distance, vec3 position, vec3 normal, vec4 cone,
                     vec2 fragment) {
    // To the u, v and w of a face, as plan/lamp_shadow.hpp's `onFace` has them.
#ifdef CUBE_FACES
    vec3 size = abs(position);
    bool cube = (int(cone.w) & kLampHasOneSlice) == 0;
    bool alongX = cube && size.x > max(size.y, size.z);
    bool alongY = cube && !alongX && size.y > size.z;
    position = alongX ? position.zyx : alongY ? position.xzy : position;
    normal = alongX ? normal.zyx : alongY ? normal.xzy : normal;
    bool back = !cube || position.z < 0.0;
    float way = back ? -1.0 : 1.0;
    vec3 signs = vec3(alongX ? -way : alongY ? 1.0 : way, alongY ? way : -1.0, way);
    int face = (alongX ? 0 : alongY ? 2 : 4) + int(back);
#else
    vec3 signs = vec3(-1.0);
    int face = kSpotFace;
#endif
    position *= signs;
    normal *= signs;
    position.z = max(position.z, 1e-20);
    Incidence meeting = incidence(s, toLight);
    ShadowPoint p = lampShadowPoint(position, normal, distance, meeting, s.pixel, cone.z,
                                    int(cone.w) / kLampTierStep, lightTexel(record + kLampSlices + face),
                                    lightTexel(record + kLightTuning));
    float lit = shadowAt(p, fragment);
    return meeting.behind ? 0.0 : lit;
}
#endif

LightSample lampSample(int record, Surface s, vec2 fragment) {
    vec4 place = lightTexel(record + kLampPlace);
    vec4 color = lightTexel(record + kLightColor);
    vec4 cone = lightTexel(record + kLampCone);
    vec3 position = s.position - place.xyz;
    vec3 normal = s.faceNormal;
    float squared = max(dot(position, position), 1e-30);
    float perDistance = inversesqrt(squared);
    LightSample light = LightSample(record, position * -perDistance, color.rgb, 1.0, 0.0);

    // KHR_lights_punctual's recommended window and cone.
    float inRange = squared * place.w;
    float falloff = saturate(1.0 - inRange * inRange) * perDistance * perDistance;
#ifdef SPOTS
    vec4 rotation = lightTexel(record + kLampRotation);
    position = rotated(rotation, position);
    normal = rotated(rotation, normal);
    float cosine = -position.z * perDistance;
    float inCone = saturate(cosine * cone.x + cone.y);
    falloff *= inCone * inCone;
#endif
#ifdef VRML_LAMPS
    vec4 vrml = lightTexel(record + kLightVrml);
    float vrmlFalloff = float(inRange <= 1.0) / max(dot(vrml.xyz, vec3(1.0, squared * perDistance, squared)), 1.0);
#ifdef SPOTS
    vrmlFalloff *= saturate(acos(clamp(cosine, -1.0, 1.0)) * cone.x + cone.y);
#endif
    falloff = (int(cone.w) & kLampIsVrml) != 0 ? vrmlFalloff : falloff;
    light.ambient = vrml.w;
#endif
    light.color = min(light.color * falloff, 1e20);
#ifdef LAMP_SHADOWS
    float lit = lampVisibility(record, s, light.toLight, squared * perDistance, position, normal, cone, fragment);
    light.visibility = s.receivesShadows ? mix(1.0, lit, color.a) : 1.0;
#endif
    return light;
}

void addLights(inout Shading shading, Surface s, ivec2 pixel) {
    vec2 fragment = vec2(pixel);
#if SHADOWED_SUNS > 0
    for (int i = 0; i < SHADOWED_SUNS; ++i) {
        LightSample light = sunSample(i * kSunTexels, s);
        light.visibility = sunVisibility(i * kSunTexels, s, fragment);
        addLight(shading, s, light);
    }
#endif
#if PLAIN_SUNS > 0
    for (int i = SHADOWED_SUNS; i < SHADOWED_SUNS + PLAIN_SUNS; ++i) addLight(shading, s, sunSample(i * kSunTexels, s));
#endif
#if defined(LAMPS) && !defined(REGION_WITHOUT_LAMPS)
    int tile = (pixel.y >> frame.tiles.x) * frame.tiles.y + (pixel.x >> frame.tiles.x);
    int entry = int(texelFetch(lightLists, tile).r);
    int end = int(texelFetch(lightLists, tile + 1).r);
    do {
        addLight(shading, s, lampSample(int(texelFetch(lightLists, entry).r), s, fragment));
    } while (++entry < end);
#endif
}
