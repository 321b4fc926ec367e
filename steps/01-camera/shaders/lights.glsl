// Diffuse light from far away. lightUniform in lights.go is this file's other half.

const uint MAX_LIGHTS = 4;

struct Light {
    vec4 direction; // xyz: the way the light travels
    vec4 color;     // rgb: colour times intensity, w: ambient share
};

layout(std140, set = 0, binding = 1) uniform Lights {
    uint count;
    Light list[MAX_LIGHTS];
} lights;

// Lambert's law: a surface that is tilted away from a light spreads the same
// beam over more area, and gets less by the cosine of the angle.
vec3 shade(vec3 diffuse, vec3 normal) {
    vec3 total = vec3(0.0);
    for (uint i = 0; i < lights.count; i++) {
        Light light = lights.list[i];
        float lambert = max(dot(normal, -light.direction.xyz), 0.0);
        total += light.color.rgb * diffuse * (light.color.w + lambert);
    }
    return total;
}
