#version 450
// Finds the colour of the surface at this pixel, and lights it.

#include "camera.glsl"
#include "lights.glsl"
#include "object.glsl"

layout(std140, set = 1, binding = 0) uniform Material {
    vec4 diffuse;
    vec4 specular; // w: shininess
    vec4 emission;
} material;
layout(set = 1, binding = 1) uniform sampler2D diffuseMap;
layout(set = 1, binding = 2) uniform sampler2D specularMap;
layout(set = 1, binding = 3) uniform sampler2D emissionMap;

layout(location = 0) in vec3 normal;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 color;
layout(location = 3) in vec3 position;

layout(location = 0) out vec4 outColor;

void main() {
    vec3 diffuse = (texture(diffuseMap, uv) * material.diffuse * color * object.tint).rgb;
    vec3 specular = (texture(specularMap, uv) * material.specular).rgb;
    vec3 emission = (texture(emissionMap, uv) * material.emission).rgb * object.emission.w + object.emission.rgb;

    // Interpolating between unit vectors gives a shorter vector, so normalise the normal again.
    Surface surface = Surface(position, normalize(normal), diffuse, specular, material.specular.w);
    outColor = vec4(shade(surface, camera.position.xyz) + emission, 1.0);
}
