// This file adds up the lights at a surface. The Lights block must match lightUniform in lightsystem.go.

#include "blinn_phong.glsl"
#include "cascades.glsl"
#include "local_lights.glsl"

const uint MAX_DIRECTIONAL_LIGHTS = 4;

struct DirectionalLight {
    vec4 color;       // w: intensity
    vec4 strengths;   // ambient, diffuse, specular
    vec4 direction;   // The light travels in this direction.
};

layout(std140, set = 0, binding = 1) uniform Lights {
    uint directionalCount;
    uint localCount;
    DirectionalLight directional[MAX_DIRECTIONAL_LIGHTS];
} lights;

vec3 directionalLight(DirectionalLight light, Surface s, vec3 toEye) {
    return blinnPhong(s, -light.direction.xyz, toEye, light.color, light.strengths.xyz);
}

// Returns the fraction of a light that arrives at a position, and sets toLight to the unit vector towards the light.
float attenuationAt(LocalLight light, vec3 position, out vec3 toLight) {
    vec3 offset = light.position.xyz - position;
    float d = max(length(offset), 1e-4);
    toLight = offset / d;
    return attenuate(d, light.position.w, light.attenuation.xyz)
         * cone(dot(-toLight, light.direction.xyz), light.strengths.w, light.attenuation.w);
}

vec3 localLight(LocalLight light, Surface s, vec3 toEye) {
    if (distance(light.position.xyz, s.position) >= light.position.w) { // Most lights are out of range, so test the range first.
        return vec3(0.0);
    }
    vec3 toLight;
    float fraction = attenuationAt(light, s.position, toLight);
    return blinnPhong(s, toLight, toEye, light.color, light.strengths.xyz) * fraction;
}

// Returns the total light that leaves a surface towards the eye. Light is additive, so each light is computed separately.
vec3 shade(Surface s, vec3 eye, float sunlight) {
    vec3 toEye = normalize(eye - s.position);
    vec3 total = vec3(0.0);
    for (uint i = 0; i < lights.directionalCount; i++) {
        DirectionalLight light = lights.directional[i];
        light.strengths.yz *= i == shadows.sun ? sunlight : 1.0; // Shadows dim the diffuse and specular terms, but not the ambient term.
        total += directionalLight(light, s, toEye);
    }
    for (uint i = 0; i < lights.localCount; i++) {
        total += localLight(localLights[i], s, toEye);
    }
    return total;
}
