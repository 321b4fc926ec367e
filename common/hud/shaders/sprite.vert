#version 450

// Six vertices make a rectangle on the screen.

#include "sprite.glsl"

layout(location = 0) out vec2 uv;

const vec2 CORNERS[6] = vec2[](vec2(0, 0), vec2(1, 0), vec2(0, 1), vec2(0, 1), vec2(1, 0), vec2(1, 1));

void main() {
    uv = CORNERS[gl_VertexIndex];
    gl_Position = vec4((sprite.corner + uv * sprite.size) / sprite.screen * 2.0 - 1.0, 0.0, 1.0);
}
