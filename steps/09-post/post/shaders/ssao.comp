#version 450
// Samples nearby pixels. A sample above this pixel's tangent plane blocks some of its ambient light.

#include "gbuffer.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 2, binding = 9, r32f) writeonly uniform image2D outOcclusion;

layout(push_constant) uniform SSAO {
    float radius, strength, samples;
};

const float GOLDEN_ANGLE = 2.39996; // steps of this angle never repeat a direction
const float LEAST_RISE = 0.12;      // the sine of the angle bias, which ignores bumps and rounding

float occlusion(ivec2 pixel, vec3 position, vec3 normal) {
    ivec2 size = imageSize(outOcclusion);
    float metresAway = (camera.worldToClip * vec4(position, 1.0)).w;
    float reach = min(radius * abs(camera.projection[1][1]) / metresAway, 0.5) * 0.5 * float(size.y); // in pixels

    // Each pixel of a 4 by 4 block turns the spiral differently, and the blur averages the block.
    int inBlock = (pixel.x & 3) + 4 * (pixel.y & 3);
    float turn = float(inBlock) / 16.0, shift = fract(float(inBlock) * 0.618);
    float total = 0.0;
    for (float i = 0.0; i < samples; i++) {
        float angle = i * GOLDEN_ANGLE + turn * 6.2832;
        ivec2 other = pixel + ivec2(round(vec2(cos(angle), sin(angle)) * (1.0 + reach * (i + shift) / samples)));
        float depth = other == clamp(other, ivec2(0), size - 1) ? depthAt(other) : 0.0;
        if (depth > 0.0) {
            vec3 offset = positionAt(other, depth) - position;
            float distance = max(length(offset), 1e-6);
            // What is far in front only looks near in the picture. Without this fade it would have a dark halo.
            total += max(dot(offset, normal) / distance - LEAST_RISE, 0.0) * (1.0 - smoothstep(0.6, 1.3, distance / radius));
        }
    }
    return total / samples;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(pixel, imageSize(outOcclusion)))) {
        float depth = depthAt(pixel);
        float hidden = depth > 0.0 ? occlusion(pixel, positionAt(pixel, depth), normalAt(pixel)) : 0.0;
        imageStore(outOcclusion, pixel, vec4(exp(-strength * hidden)));
    }
}
