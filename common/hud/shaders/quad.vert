#version 450

// Six vertices make a rectangle on the screen. Each instance is a quad of paint.go, and lengths are in pixels.

layout(push_constant) uniform Screen { vec2 size; } screen;

layout(location = 0) in vec4 rectangle; // the top left corner, and the size
layout(location = 1) in vec4 texels;    // the same for a glyph in the atlas
layout(location = 2) in vec4 color;
layout(location = 3) in vec4 shape;     // the radius, the border, the blur and the kind

layout(location = 0) out vec2 fraction;
layout(location = 1) flat out vec2 outSize;
layout(location = 2) flat out vec4 outTexels;
layout(location = 3) flat out vec4 outColor;
layout(location = 4) flat out vec4 outShape;

const vec2 CORNERS[6] = vec2[](vec2(0, 0), vec2(1, 0), vec2(0, 1), vec2(0, 1), vec2(1, 0), vec2(1, 1));

void main() {
    fraction = CORNERS[gl_VertexIndex];
    outSize = rectangle.zw;
    outTexels = texels;
    outColor = color;
    outShape = shape;
    gl_Position = vec4((rectangle.xy + fraction * rectangle.zw) / screen.size * 2.0 - 1.0, 0.0, 1.0);
}
