#version 450
// This bilateral blur averages a block of 4 by 4 pixels, but leaves out those that lie on another surface.

#include "gbuffer.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 2, binding = 16) uniform sampler2D noisy;
layout(set = 2, binding = 9, r32f) writeonly uniform image2D outOcclusion;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(outOcclusion);
    if (any(greaterThanEqual(pixel, size))) {
        return;
    }
    vec2 sum = vec2(1e-6); // x sums the weighted values, and y sums the weights. The sky adds nothing, and so gets 1.
    float depth = depthAt(pixel);
    if (depth > 0.0) {
        vec3 position = positionAt(pixel, depth), normal = normalAt(pixel);
        float tolerance = 0.01 * distance(position, camera.position.xyz); // This is about the width of a few pixels.
        for (int i = 0; i < 16; i++) {
            ivec2 other = clamp(pixel + ivec2(i & 3, i >> 2) - 2, ivec2(0), size - 1);
            float otherDepth = depthAt(other);
            if (otherDepth > 0.0) {
                float distanceFromPlane = abs(dot(positionAt(other, otherDepth) - position, normal));
                float weight = max(1.0 - distanceFromPlane / tolerance, 0.0);
                sum += vec2(texelFetch(noisy, other, 0).r, 1.0) * weight;
            }
        }
    }
    imageStore(outOcclusion, pixel, vec4(sum.x / sum.y));
}
