#version 450

layout(set = 0, binding = 0) uniform sampler2D tile;

layout(location = 0) in vec3 normal;
layout(location = 1) in vec2 uv;

layout(location = 0) out vec4 outColor;

const vec3 toLight = normalize(vec3(0.5, 0.7, 0.6));
const float ambient = 0.25; // This much light reaches even a face that is turned away.

void main() {
    vec3 surface = texture(tile, uv).rgb;
    float light = ambient + max(dot(normalize(normal), toLight), 0.0);
    outColor = vec4(surface * light, 1.0);
}
