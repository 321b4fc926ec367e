#version 450
// Never drawn with. A custom surface() is compiled in here to find its mistakes early.

#include "material.glsl"

layout(location = 0) in Point point;
layout(location = 0) out vec4 outColor;

void main() {
    outColor = vec4(materialSurface(point, 0.0).diffuse, 1.0);
}
