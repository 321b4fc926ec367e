#version 450
// This shader applies the fog to the opaque objects and the sky. The sky counts as lying on the far plane.

#include "fog_hook.glsl"
#include "gbuffer.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 2, binding = 9, rgba16f) uniform image2D picture;

layout(push_constant) uniform View { float showFogOnly; };

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(pixel, imageSize(picture)))) {
        vec3 color = showFogOnly > 0.0 ? vec3(0.0) : imageLoad(picture, pixel).rgb;
        imageStore(picture, pixel, vec4(fogged(color, positionAt(pixel, depthAt(pixel))), 1.0));
    }
}
