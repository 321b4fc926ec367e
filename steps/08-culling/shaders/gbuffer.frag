#version 450
#pragma variant ALPHA_MASK
// Computes the surface at this pixel, and stores it in the G-buffer for the lighting pass.

#include "fragment.glsl"
#include "store.glsl"

void main() { store(instanceSurface()); }
