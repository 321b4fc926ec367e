// This file tests bounding boxes for occlusion against the depth pyramid.

#include "pyramid_layout.glsl"

layout(std430, set = 2, binding = 14) readonly buffer Pyramid { float pyramid[]; };

// Returns whether a box is completely behind what has been drawn.
// The test is conservative: when unsure it returns false, because drawing a hidden object only costs time.
bool occluded(mat4 toClip, vec3 center, vec3 halfSize) {
    vec3 low = vec3(1e30), high = vec3(-1e30);
    for (int i = 0; i < 8; i++) {
        vec4 corner = toClip * vec4(center + halfSize * (vec3(i & 1, i >> 1 & 1, i >> 2) * 2.0 - 1.0), 1.0);
        if (corner.z >= corner.w) { // The corner is nearer than the near plane, so it cannot be projected.
            return false;
        }
        low = min(low, corner.xyz / corner.w);
        high = max(high, corner.xyz / corner.w);
    }
    if (any(greaterThan(low.xy, vec2(1.0))) || any(lessThan(high.xy, vec2(-1.0)))) {
        return false; // The box is off screen, where the pyramid has no depths.
    }
    const float ROUNDING = 0.1; // This margin, in texels, allows for the rasteriser's snapping of vertices.
    vec2 size = vec2(PYRAMID_SIZE);
    ivec2 first = ivec2(clamp((low.xy * 0.5 + 0.5) * size - ROUNDING, vec2(0.0), size - 1.0));
    ivec2 last = ivec2(clamp((high.xy * 0.5 + 0.5) * size + ROUNDING, vec2(0.0), size - 1.0));

    // Choose the finest level at which the box spans at most five texels, or else the coarsest level.
    int level = clamp(findMSB(max(last.x - first.x, last.y - first.y)) - 1, 0, PYRAMID_LEVELS - 1);
    float nearest = high.z * 1.0001; // This bias keeps a flat face from occluding itself.
    for (int y = first.y >> level; y <= last.y >> level; y++) {
        for (int x = first.x >> level; x <= last.x >> level; x++) {
            if (nearest >= pyramid[pyramidIndex(ivec2(x, y), level)]) {
                return false;
            }
        }
    }
    return true;
}
