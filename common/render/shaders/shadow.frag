#version 450
#pragma variant ALPHA_MASK
// Writes nothing. It runs so that the holes in a cut-out are discarded.

#include "camera.glsl"
#include "material.glsl"

layout(location = 0) in Point point;

void main() {
    materialSurface(point, camera.position.w);
}
