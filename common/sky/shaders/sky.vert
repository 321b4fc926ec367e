#version 450
// One triangle that covers the screen at depth 0, the far plane.

#include "sky_settings.glsl"

layout(location = 0) out vec3 ray;

void main() {
    vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4.0 - 1.0;
    gl_Position = vec4(corner, 0.0, 1.0);
    ray = (sky.clipToWorld * vec4(corner, 1.0, 1.0)).xyz; // through the near plane
}
