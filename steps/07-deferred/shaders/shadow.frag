#version 450
#pragma variant ALPHA_MASK
// This shader writes no colour. It only discards the transparent fragments of a cut-out, so that the holes cast no shadow.

#include "camera.glsl"
#include "material.glsl"

layout(location = 0) in Point point;

void main() {
    materialSurface(point, camera.position.w);
}
