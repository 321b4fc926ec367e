// This file declares what the passes of culling share. The layouts must match draws.go and culling.go.

#include "culling.glsl"

struct Batch {
    vec3 center;     // The centre and the half-size describe the mesh's bounding box.
    uint firstDraw;  // The batch has one draw for each level of detail, from the finest to the coarsest.
    vec3 halfSize;
    uint levels;
    uint excludedBy; // A view that has any of these filters leaves the batch out.
    uint glows;      // This is 1 if its material emits light all over.
};

// A draw is one level of detail of one batch.
struct Draw {
    uint indexCount, firstIndex, firstVertex;
    uint firstInstance; // This is the batch's first slot in the table of instances.
    uint level;
    float error;        // The level differs from the full mesh by this distance, in model space.
};

// Each view has a counter for each draw.
struct Counter {
    uint count; // The draw has this many instances.
    uint next;  // The next of them is listed here in the visible indices.
};

const uint NOT_DRAWN = ~0u; // This stands in for a level or a draw.

layout(std430, set = 2, binding = 16) readonly buffer Batches { Batch batches[]; };
layout(std430, set = 2, binding = 17) readonly buffer Draws { Draw draws[]; };
layout(std430, set = 2, binding = 18) buffer Counters { Counter counters[]; };

layout(push_constant) uniform Phase {
    uint phaseViews; // This phase culls for the views whose bits are set.
    uint listing;    // cull.comp counts while this is 0, and lists when it is 1.
};

uint counterOf(uint view, uint draw) { return views[view].slot * drawCount + draw; }
