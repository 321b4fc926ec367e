#version 450
// Shows the panorama in the pixels that no opaque object covers.

#include "color.glsl"
#include "gbuffer.glsl"
#include "panorama.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 2, binding = 9, rgba16f) writeonly uniform image2D outColor;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(outColor);
    if (all(lessThan(pixel, size)) && depthAt(pixel) == 0.0) {
        vec2 clip = (vec2(pixel) + 0.5) / vec2(size) * 2.0 - 1.0;
        vec3 direction = normalize((camera.clipToOffset * vec4(clip, 1.0, 1.0)).xyz);
        imageStore(outColor, pixel, vec4(finite(readPanorama(direction) * environment.scale), 1.0));
    }
}
