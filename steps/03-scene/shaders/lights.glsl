// This file adds up directional, point and spot lights. The Lights block must match lightUniform in lightsystem.go.

#include "blinn_phong.glsl"

const uint MAX_DIRECTIONAL_LIGHTS = 4;
const uint MAX_POINT_LIGHTS = 32;
const uint MAX_SPOT_LIGHTS = 32;

struct DirectionalLight {
    vec4 color;       // w: intensity
    vec4 strengths;   // ambient, diffuse, specular
    vec4 direction;   // The light travels in this direction.
};

struct PointLight {
    vec4 color;
    vec4 strengths;
    vec4 position;    // w: range
    vec4 attenuation; // constant, linear, quadratic
};

struct SpotLight {
    vec4 color;
    vec4 strengths;   // w: cosine of the inner cone
    vec4 position;
    vec4 attenuation; // w: cosine of the outer cone
    vec4 direction;
};

layout(std140, set = 0, binding = 1) uniform Lights {
    uint directionalCount;
    uint pointCount;
    uint spotCount;
    DirectionalLight directional[MAX_DIRECTIONAL_LIGHTS];
    PointLight point[MAX_POINT_LIGHTS];
    SpotLight spot[MAX_SPOT_LIGHTS];
} lights;

vec3 directionalLight(DirectionalLight light, Surface s, vec3 toEye) {
    return blinnPhong(s, -light.direction.xyz, toEye, light.color, light.strengths.xyz);
}

vec3 pointLight(PointLight light, Surface s, vec3 toEye) {
    vec3 offset = light.position.xyz - s.position;
    float d = max(length(offset), 1e-4);
    if (d >= light.position.w) {
        return vec3(0.0);
    }
    return blinnPhong(s, offset / d, toEye, light.color, light.strengths.xyz)
         * attenuate(d, light.position.w, light.attenuation.xyz);
}

vec3 spotLight(SpotLight light, Surface s, vec3 toEye) {
    vec3 offset = s.position - light.position.xyz;
    float cosine = dot(offset, light.direction.xyz) / max(length(offset), 1e-4);
    PointLight bulb = PointLight(light.color, light.strengths, light.position, light.attenuation);
    return pointLight(bulb, s, toEye) * cone(cosine, light.strengths.w, light.attenuation.w);
}

// Returns the total light that leaves a surface towards the eye. Light is additive, so each light is computed separately.
vec3 shade(Surface s, vec3 eye) {
    vec3 toEye = normalize(eye - s.position);
    vec3 total = vec3(0.0);
    for (uint i = 0; i < lights.directionalCount; i++) {
        total += directionalLight(lights.directional[i], s, toEye);
    }
    for (uint i = 0; i < lights.pointCount; i++) {
        total += pointLight(lights.point[i], s, toEye);
    }
    for (uint i = 0; i < lights.spotCount; i++) {
        total += spotLight(lights.spot[i], s, toEye);
    }
    return total;
}
