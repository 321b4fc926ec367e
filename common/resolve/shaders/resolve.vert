#version 450
// One triangle that covers the screen: (-1, -1), (3, -1), (-1, 3).

layout(location = 0) out vec2 uv; // It runs from 0 to 1 across the viewport, wherever that is.

void main() {
    uv = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 2.0;
    gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);
}
