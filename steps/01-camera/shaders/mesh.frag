#version 450
// Finds the colour of the surface at this pixel, and lights it.

#include "lights.glsl"
#include "object.glsl"

layout(std140, set = 1, binding = 0) uniform Material {
    vec4 diffuse;
} material;
layout(set = 1, binding = 1) uniform sampler2D diffuseMap;

layout(location = 0) in vec3 normal;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 color;

layout(location = 0) out vec4 outColor;

void main() {
    vec3 diffuse = (texture(diffuseMap, uv) * material.diffuse * color * object.tint).rgb;

    // Interpolating between unit vectors gives a shorter vector, so normalise the normal again.
    outColor = vec4(shade(diffuse, normalize(normal)), 1.0);
}
