// This file adds up the diffuse light from directional lights. The Lights block must match lightUniform in lights.go.

const uint MAX_LIGHTS = 4;

struct Light {
    vec4 direction; // xyz: the direction in which the light travels
    vec4 color;     // rgb: colour times intensity, w: ambient fraction
};

layout(std140, set = 0, binding = 1) uniform Lights {
    uint count;
    Light list[MAX_LIGHTS];
} lights;

// Lambert's law: on a tilted surface the same beam spreads over more area, so the brightness
// is proportional to the cosine of the angle between the normal and the light.
vec3 shade(vec3 diffuse, vec3 normal) {
    vec3 total = vec3(0.0);
    for (uint i = 0; i < lights.count; i++) {
        Light light = lights.list[i];
        float lambert = max(dot(normal, -light.direction.xyz), 0.0);
        total += light.color.rgb * diffuse * (light.color.w + lambert);
    }
    return total;
}
