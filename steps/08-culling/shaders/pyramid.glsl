// Asks the depth pyramid whether a box is behind all that has been drawn.

#include "pyramid_layout.glsl"

layout(std430, set = 2, binding = 14) readonly buffer Pyramid { float pyramid[]; };

// When in doubt it says no: drawing what is hidden only costs time.
bool occluded(mat4 toClip, vec3 center, vec3 halfSize) {
    vec3 low = vec3(1e30), high = vec3(-1e30);
    for (int i = 0; i < 8; i++) {
        vec4 corner = toClip * vec4(center + halfSize * (vec3(i & 1, i >> 1 & 1, i >> 2) * 2.0 - 1.0), 1.0);
        if (corner.z >= corner.w) { // nearer than the near plane, where the divide means nothing
            return false;
        }
        low = min(low, corner.xyz / corner.w);
        high = max(high, corner.xyz / corner.w);
    }
    if (any(greaterThan(low.xy, vec2(1.0))) || any(lessThan(high.xy, vec2(-1.0)))) {
        return false; // off the picture, of which the pyramid knows nothing
    }
    const float ROUNDING = 0.1; // of a texel: the rasteriser moves vertices to a grid of its own
    vec2 size = vec2(PYRAMID_SIZE);
    ivec2 first = ivec2(clamp((low.xy * 0.5 + 0.5) * size - ROUNDING, vec2(0.0), size - 1.0));
    ivec2 last = ivec2(clamp((high.xy * 0.5 + 0.5) * size + ROUNDING, vec2(0.0), size - 1.0));

    // The finest level at which the box spans at most five texels, or else the coarsest.
    int level = clamp(findMSB(max(last.x - first.x, last.y - first.y)) - 1, 0, PYRAMID_LEVELS - 1);
    float nearest = high.z * 1.0001; // so that a flat face does not hide behind itself
    for (int y = first.y >> level; y <= last.y >> level; y++) {
        for (int x = first.x >> level; x <= last.x >> level; x++) {
            if (nearest >= pyramid[pyramidIndex(ivec2(x, y), level)]) {
                return false;
            }
        }
    }
    return true;
}
