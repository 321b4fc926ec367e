#version 450
#pragma variant ALPHA_MASK
// Finds the surface at this pixel, and stores it to be lit later.

#include "fragment.glsl"
#include "store.glsl"

void main() { store(instanceSurface()); }
