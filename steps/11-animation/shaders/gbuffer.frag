#version 450
#pragma variant ALPHA_MASK
// Finds the surface at this pixel, and stores it to be lit later.

#include "fragment.glsl"
#include "packing.glsl"

layout(location = 0) out vec4 outAlbedo;
layout(location = 1) out vec4 outNormal;
layout(location = 2) out vec4 outGloss;
layout(location = 3) out vec4 outEmission;

void main() {
    Surface s = instanceSurface();
    outAlbedo = packColor(s.diffuse);
    outNormal = packNormal(s.normal);
    outGloss = packGloss(s.specular, s.shininess);
    outEmission = packColor(s.emission);
}
