// Writes a surface to the G-buffer.

#include "packing.glsl"
#include "surface_type.glsl"

layout(location = 0) out vec4 outAlbedo;
layout(location = 1) out vec4 outNormal;
layout(location = 2) out vec4 outGloss;
layout(location = 3) out vec4 outEmission;

void store(Surface s) {
    outAlbedo = packColor(s.diffuse);
    outNormal = packNormal(s.normal);
    outGloss = packGloss(s.specular, s.shininess);
    outEmission = packColor(s.emission);
}
