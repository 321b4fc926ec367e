#version 450
// Builds every level of the depth pyramid in one dispatch. Each work group reduces 16 by 16 texels to one.

#include "pyramid_layout.glsl"

const int TILE = 1 << (PYRAMID_LEVELS - 1);

layout(local_size_x = TILE, local_size_y = TILE) in;

layout(set = 2, binding = 4) uniform sampler2D depths;
layout(std430, set = 2, binding = 14) writeonly buffer Pyramid { float pyramid[]; };

shared float tile[TILE][TILE];

// Returns the farthest depth among the pixels that a texel covers.
// The range is rounded outwards, so no pixel is missed at any picture size.
float farthestUnder(ivec2 texel) {
    ivec2 size = textureSize(depths, 0);
    ivec2 first = texel * size / PYRAMID_SIZE, end = ((texel + 1) * size + PYRAMID_SIZE - 1) / PYRAMID_SIZE;
    float farthest = 1.0;
    for (int y = first.y; y < end.y; y++) {
        for (int x = first.x; x < end.x; x++) {
            farthest = min(farthest, texelFetch(depths, ivec2(x, y), 0).r); // Depth is reversed, so less is farther.
        }
    }
    return farthest;
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy), at = ivec2(gl_LocalInvocationID.xy);
    pyramid[pyramidIndex(texel, 0)] = tile[at.y][at.x] = farthestUnder(texel);
    for (int level = 1; level < PYRAMID_LEVELS; level++) {
        barrier();
        int gap = 1 << (level - 1);
        if (at.x % (2 * gap) == 0 && at.y % (2 * gap) == 0) {
            float farthest = min(min(tile[at.y][at.x], tile[at.y][at.x + gap]), min(tile[at.y + gap][at.x], tile[at.y + gap][at.x + gap]));
            pyramid[pyramidIndex(texel >> level, level)] = tile[at.y][at.x] = farthest;
        }
    }
}
