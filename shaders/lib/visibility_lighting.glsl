// Not a picture: the share of the direct light that arrives. With ONE_LIGHT, whether that light does.
#include "lib/light_sample.glsl"

struct Shading {
    float arriving;
    float unshadowed;
};

void addLight(inout Shading shading, Surface s, LightSample light) {
    float amount = saturate(dot(s.normal, light.toLight)) * dot(light.color, vec3(0.2126, 0.7152, 0.0722));
#ifdef ONE_LIGHT
    amount *= float(light.record == frame.tiles.z);
#endif
    shading.arriving += amount * light.visibility;
    shading.unshadowed += amount;
}

#include "lib/lights.glsl"

vec4 shadeSurface(Surface s, ivec2 pixel) {
    Shading shading = Shading(0.0, 0.0);
    addLights(shading, s, pixel);
#ifdef ONE_LIGHT
    const float kWithoutLight = 0.0;
#else
    const float kWithoutLight = 1.0;
#endif
    return vec4(vec3(shading.unshadowed > 0.0 ? shading.arriving / shading.unshadowed : kWithoutLight), 1.0);
}
