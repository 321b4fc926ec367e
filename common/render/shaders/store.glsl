// Writes a surface to the G-buffer.

#include "packing.glsl"
#include "surface_type.glsl"

layout(location = 0) out vec4 outAlbedo;
layout(location = 1) out vec4 outNormal;
layout(location = 2) out vec4 outGloss;
layout(location = 3) out vec4 outEmission;

// Only the surface's original description is stored. The normal's alpha says which that is.
void store(Surface s) {
    bool metalRough = s.model == METAL_ROUGH_MODEL;
    outAlbedo = packAlbedo(metalRough ? s.baseColor : s.diffuse, s.occlusion);
    outNormal = vec4(packNormal(s.normal).xyz, metalRough);
    outGloss = metalRough ? vec4(s.metallic, s.normalSpread, 0.0, s.roughness) : packGloss(s.specular, s.shininess);
    outEmission = packColor(s.emission);
}
