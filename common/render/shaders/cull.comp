#version 450
#pragma variant LATE
// One invocation for each instance, and one work group for each page of a batch.
// The instances that are visible in a view are listed there, and counted in its draw command.

#include "culling.glsl"
#include "instance.glsl"
#ifdef LATE
#include "pyramid.glsl"
#endif

layout(local_size_x = PAGE_SIZE) in;

layout(std430, set = 2, binding = 10) writeonly buffer VisibleIndices { uint visibleIndices[]; };

#ifdef LATE
layout(std430, set = 2, binding = 13) buffer VisibilityBits { uvec2 visible[]; }; // Each page has 64 bits.
#else
layout(std430, set = 2, binding = 13) readonly buffer VisibilityBits { uvec2 visible[]; };
#endif

// Returns the batch that a work group belongs to, by binary search.
uint batchOf(uint group) {
    uint low = 0, high = batchCount;
    while (high - low > 1) {
        uint middle = (low + high) / 2;
        if (batches[middle].firstGroup <= group) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

// Returns a mask with a bit set for each view in which an instance is visible. In the late phase, the
// EARLY_VIEW bit means that the instance is visible now, and so belongs in the next frame's early phase.
uint viewsOf(Batch batch, Instance instance, bool wasVisible) {
    mat3x4 m = instance.model;
    vec3 center = vec4(batch.center, 1.0) * m;
    vec3 halfSize = batch.halfSize * mat3(abs(m[0].xyz), abs(m[1].xyz), abs(m[2].xyz));
    uint views = 0;
#ifdef LATE
    if (touches(EARLY_VIEW, center, halfSize) && !occluded(worldToClip * modelOf(instance), batch.center, batch.halfSize)) {
        views = 1u << EARLY_VIEW | (wasVisible ? 0 : 1u << LATE_VIEW);
    }
#else
    for (uint remaining = batch.views; remaining != 0; remaining &= remaining - 1) {
        uint view = findLSB(remaining);
        bool leftForLater = view == LATE_VIEW || view == EARLY_VIEW && occlusion != 0 && !wasVisible;
        if (!leftForLater && touches(view, center, halfSize)) {
            views |= 1u << view;
        }
    }
#endif
    return views & batch.views;
}

shared uint votes[MAX_VIEWS][2]; // In each view, an invocation sets its bit if its instance is visible.
shared uint starts[MAX_VIEWS];   // where this page's visible instances are listed

void main() {
    uint group = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x, lane = gl_LocalInvocationID.x;
    uint b = batchOf(group), word = lane / 32, bit = 1u << (lane % 32);
    Batch batch = batches[b];
    uint inBatch = (group - batch.firstGroup) * PAGE_SIZE + lane, index = batch.first + inBatch;

    if (lane < MAX_VIEWS) {
        votes[lane][0] = votes[lane][1] = 0;
    }
    barrier();
    uint views = 0;
    if (inBatch < batch.count) {
        views = viewsOf(batch, instances[index], (visible[index / PAGE_SIZE][word] & bit) != 0);
    }
    for (uint remaining = views; remaining != 0; remaining &= remaining - 1) {
        atomicOr(votes[findLSB(remaining)][word], bit);
    }
    barrier();

#ifdef LATE
    if (lane == 0 && inBatch < batch.count) {
        visible[index / PAGE_SIZE] = uvec2(votes[EARLY_VIEW][0], votes[EARLY_VIEW][1]);
    }
    const uint LISTED = 1u << LATE_VIEW;
#else
    const uint LISTED = ~0u;
#endif
    // One atomic add claims room for the whole page, in which instances keep their order.
    if (lane < MAX_VIEWS && (LISTED & (1u << lane)) != 0) {
        uint command = lane * batchCount + b, count = bitCount(votes[lane][0]) + bitCount(votes[lane][1]);
        if (count > 0) {
            starts[lane] = commands[command].firstInstance + atomicAdd(commands[command].instanceCount, count);
        }
    }
    barrier();
    for (uint remaining = views & LISTED; remaining != 0; remaining &= remaining - 1) {
        uint view = findLSB(remaining);
        uint before = bitCount(votes[view][word] & (bit - 1)) + word * bitCount(votes[view][0]);
        visibleIndices[starts[view] + before] = index;
    }
}
