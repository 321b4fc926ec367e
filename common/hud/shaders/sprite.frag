#version 450

// A tinted picture with round corners.

#include "sprite.glsl"

layout(set = 1, binding = 0) uniform sampler2D picture;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 outColor;

void main() {
    vec2 beyond = max((abs(uv - 0.5) - 0.5) * sprite.size + sprite.radius, 0.0); // from the nearest centre of a corner
    float coverage = sprite.radius > 0.0 ? clamp(sprite.radius - length(beyond) + 0.5, 0.0, 1.0) : 1.0;
    outColor = texture(picture, uv) * sprite.color * vec4(1.0, 1.0, 1.0, coverage);
}
