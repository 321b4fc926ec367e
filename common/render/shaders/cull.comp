#version 450
#pragma variant LATE
// Each invocation takes one slot of the table of instances, and finds the draw that it belongs to in each view.
// The shader runs twice: first to count each draw's instances, and then, when each draw has its range, to list them.

#include "batches.glsl"
#include "instance.glsl"
#include "level_hook.glsl"
#ifdef LATE
#include "pyramid.glsl"
#endif

const uint PAGE_SIZE = 64;

layout(local_size_x = PAGE_SIZE) in;

layout(std430, set = 2, binding = 10) writeonly buffer VisibleIndices { uint visibleIndices[]; };
layout(std430, set = 2, binding = 19) readonly buffer BatchIDs { uint batchIDs[]; };

#ifdef LATE
layout(std430, set = 2, binding = 13) buffer VisibilityBits { uint visible[]; }; // Each slot has one bit.
#else
layout(std430, set = 2, binding = 13) readonly buffer VisibilityBits { uint visible[]; };
#endif

const vec3 SELECTION_GLOW = vec3(0.16, 0.07, 0.0); // This must match instances.go in package engine.

// The glow that marks a selected object does not count, or selecting a room would let its lamps shine through its walls.
bool hasOwnGlow(Instance instance) {
    vec3 glow = unpackHalf4(instance.glow).rgb;
    return glow != vec3(0.0) && distance(glow, SELECTION_GLOW) > 0.001;
}

// Returns whether a box is that of the bulb of a view's light: it holds the light, and it is small.
// One that glows may be as large as a paper lantern or as long as a tube, but not as large as a room.
bool isBulb(uint view, vec3 center, vec3 halfSize, bool glows) {
    float radius = views[view].bulbRadius;
    float median = clamp(halfSize.x, min(halfSize.y, halfSize.z), max(halfSize.y, halfSize.z));
    bool small = glows ? median < 3.0 * radius : all(lessThan(halfSize, vec3(radius)));
    return small && all(lessThan(abs(views[view].light.xyz - center), halfSize));
}

// Returns a mask with a bit set for each view that sees the instance in a slot.
uint viewsOf(uint slot, Batch batch, Instance instance) {
    mat3x4 m = instance.model;
    vec3 center = vec4(batch.center, 1.0) * m;
    vec3 halfSize = batch.halfSize * mat3(abs(m[0].xyz), abs(m[1].xyz), abs(m[2].xyz));
    bool glows = batch.glows != 0 || hasOwnGlow(instance);
    uint seenBy = 0;
    for (uint remaining = phaseViews; remaining != 0; remaining &= remaining - 1) {
        uint view = findLSB(remaining);
        bool ours = view % gl_NumWorkGroups.z == gl_WorkGroupID.z;
        if (ours && (batch.excludedBy & views[view].filters) == 0 && touches(view, center, halfSize) && !isBulb(view, center, halfSize, glows)) {
            seenBy |= 1u << view;
        }
    }

    // The early phase draws what was visible in the last frame, and the late phase whatever else is visible now.
    uint bit = 1u << (slot % 32);
    bool wasVisible = (visible[slot / 32] & bit) != 0;
#ifdef LATE
    bool isVisible = seenBy != 0 && !occluded(worldToClip * modelOf(instance), batch.center, batch.halfSize);
    if (listing != 0 && isVisible != wasVisible) {
        atomicXor(visible[slot / 32], bit);
    }
    return isVisible && !wasVisible ? seenBy : 0;
#else
    return occlusion != 0 && !wasVisible ? seenBy & ~(1u << EARLY_VIEW) : seenBy;
#endif
}

shared uint pageViews;         // These views see at least one of the page's instances.
shared uint chosen[PAGE_SIZE]; // Each instance belongs to this draw.
shared uint starts[PAGE_SIZE]; // The page's instances of a draw are listed from here.

// Counts or lists this invocation's instance. All the page's instances of one draw
// are claimed by one atomic add, which is quicker than one each, and keeps them in order.
void addToDraw(uint view, uint draw, uint entry) {
    uint lane = gl_LocalInvocationID.x, leader = lane, before = 0, count = 0;
    chosen[lane] = draw;
    barrier();
    if (draw != NOT_DRAWN) {
        for (uint other = 0; other < PAGE_SIZE; other++) {
            if (chosen[other] == draw) {
                leader = min(leader, other);
                before += uint(other < lane);
                count++;
            }
        }
        if (lane == leader) {
            uint counter = counterOf(view, draw);
            starts[lane] = listing != 0 ? atomicAdd(counters[counter].next, count) : atomicAdd(counters[counter].count, count);
        }
    }
    barrier();
    if (draw != NOT_DRAWN && listing != 0) {
        visibleIndices[starts[leader] + before] = entry;
    }
}

void main() {
    uint slot = (gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x) * PAGE_SIZE + gl_LocalInvocationID.x;
    Batch batch = batches[slot < slotCount ? batchIDs[slot] : 0]; // An empty slot names batch 0, which has no levels.
    uint seenBy = batch.levels > 0 ? viewsOf(slot, batch, instances[slot]) : 0;

    if (gl_LocalInvocationID.x == 0) {
        pageViews = 0;
    }
    barrier();
    if (seenBy != 0) {
        atomicOr(pageViews, seenBy);
    }
    barrier();
    for (uint remaining = pageViews; remaining != 0; remaining &= remaining - 1) {
        uint view = findLSB(remaining);
        uint level = (seenBy & (1u << view)) != 0 ? chooseLevel(views[view].lens, batch, instances[slot].model) : NOT_DRAWN;
        addToDraw(view, level == NOT_DRAWN ? NOT_DRAWN : batch.firstDraw + level, level << LEVEL_SHIFT | slot);
    }
}
