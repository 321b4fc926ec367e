// The lights. lightUniform in lightsystem.go is this file's other half.

#include "blinn_phong.glsl"
#include "cascades.glsl"

const uint MAX_DIRECTIONAL_LIGHTS = 4;

struct DirectionalLight {
    vec4 color;       // w: intensity
    vec4 strengths;   // ambient, diffuse, specular
    vec4 direction;   // the way the light travels
};

// A spot light, or a point light, whose cone takes in every direction.
struct LocalLight {
    vec4 color;
    vec4 strengths;   // w: cosine of the inner cone
    vec4 position;    // w: range
    vec4 attenuation; // constant, linear, quadratic, cosine of the outer cone
    vec4 direction;
};

layout(std140, set = 0, binding = 1) uniform Lights {
    uint directionalCount;
    uint localCount;
    DirectionalLight directional[MAX_DIRECTIONAL_LIGHTS];
} lights;

// A storage buffer may be far larger than a uniform one, and its last array may be of any length.
layout(std430, set = 2, binding = 3) readonly buffer LocalLights {
    LocalLight localLights[];
};

vec3 directionalLight(DirectionalLight light, Surface s, vec3 toEye) {
    return blinnPhong(s, -light.direction.xyz, toEye, light.color, light.strengths.xyz);
}

vec3 localLight(LocalLight light, Surface s, vec3 toEye) {
    vec3 offset = light.position.xyz - s.position;
    float d = max(length(offset), 1e-4);
    if (d >= light.position.w) {
        return vec3(0.0);
    }
    return blinnPhong(s, offset / d, toEye, light.color, light.strengths.xyz)
         * attenuate(d, light.position.w, light.attenuation.xyz)
         * cone(dot(-offset / d, light.direction.xyz), light.strengths.w, light.attenuation.w);
}

// Light adds up, so each light is worked out by itself.
vec3 shade(Surface s, vec3 eye, float sunlight) {
    vec3 toEye = normalize(eye - s.position);
    vec3 total = vec3(0.0);
    for (uint i = 0; i < lights.directionalCount; i++) {
        DirectionalLight light = lights.directional[i];
        light.strengths.yz *= i == shadows.sun ? sunlight : 1.0; // ambient light reaches into shadows
        total += directionalLight(light, s, toEye);
    }
    for (uint i = 0; i < lights.localCount; i++) {
        total += localLight(localLights[i], s, toEye);
    }
    return total;
}
