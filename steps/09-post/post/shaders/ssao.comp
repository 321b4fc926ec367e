#version 450
// This shader samples nearby pixels. A sample above this pixel's tangent plane blocks some of its ambient light.

#include "gbuffer.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 2, binding = 9, r32f) writeonly uniform image2D outOcclusion;

layout(push_constant) uniform SSAO {
    float radius, strength, samples;
};

const float GOLDEN_ANGLE = 2.39996; // Steps of this many radians spread the samples evenly round a circle.
const float ANGLE_BIAS = 0.12;      // A sample counts only if the sine of its angle above the plane exceeds this.

// Returns the average occlusion of the samples round a pixel: 0 on open ground, and more in a corner.
float occlusion(ivec2 pixel, vec3 position, vec3 normal) {
    ivec2 size = imageSize(outOcclusion);
    float viewDepth = (camera.worldToClip * vec4(position, 1.0)).w;
    float pixelRadius = min(radius * abs(camera.projection[1][1]) / viewDepth, 0.5) * 0.5 * float(size.y);

    // Each pixel of a 4 by 4 block rotates and shifts the spiral differently, and the blur averages the block.
    int inBlock = (pixel.x & 3) + 4 * (pixel.y & 3);
    float rotation = float(inBlock) / 16.0, shift = fract(float(inBlock) * 0.618);
    float total = 0.0;
    for (float i = 0.0; i < samples; i++) {
        float angle = i * GOLDEN_ANGLE + rotation * 6.2832;
        float pixelsAway = 1.0 + pixelRadius * (i + shift) / samples;
        ivec2 other = pixel + ivec2(round(vec2(cos(angle), sin(angle)) * pixelsAway));
        float depth = other == clamp(other, ivec2(0), size - 1) ? depthAt(other) : 0.0;
        if (depth > 0.0) {
            vec3 offset = positionAt(other, depth) - position;
            float distance = max(length(offset), 1e-6);
            float elevation = max(dot(offset, normal) / distance - ANGLE_BIAS, 0.0);
            // A sample can be near in the picture but far away in the world. Without this fade, objects get dark halos.
            total += elevation * (1.0 - smoothstep(0.6, 1.3, distance / radius));
        }
    }
    return total / samples;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(pixel, imageSize(outOcclusion)))) {
        float depth = depthAt(pixel);
        float occluded = depth > 0.0 ? occlusion(pixel, positionAt(pixel, depth), normalAt(pixel)) : 0.0;
        imageStore(outOcclusion, pixel, vec4(exp(-strength * occluded)));
    }
}
