#version 450
// This shader draws the debug view "ssao", which is white where all the ambient light arrives.

#include "color.glsl"
#include "gbuffer.glsl"
#include "ambient_occlusion_hook.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(set = 2, binding = 9, rgba16f) writeonly uniform image2D outColor;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(pixel, imageSize(outColor)))) {
        vec3 color = depthAt(pixel) > 0.0 ? asIs(vec3(ambientOcclusionAt(pixel))) : vec3(0.0);
        imageStore(outColor, pixel, vec4(color, 1.0));
    }
}
