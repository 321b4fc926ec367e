#version 450
// This shader draws the debug view "gi", which shows only the bounced light.

#include "bounce_hook.glsl"
#include "gbuffer.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(set = 2, binding = 9, rgba16f) writeonly uniform image2D outColor;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(pixel, imageSize(outColor)))) {
        float depth = depthAt(pixel);
        vec3 color = depth > 0.0 ? bounce(positionAt(pixel, depth), normalAt(pixel)) : vec3(0.0);
        imageStore(outColor, pixel, vec4(color, 1.0));
    }
}
