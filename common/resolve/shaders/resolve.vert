#version 450
// One triangle that covers the screen: (-1, -1), (3, -1), (-1, 3).

void main() {
    gl_Position = vec4(vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4.0 - 1.0, 0.0, 1.0);
}
