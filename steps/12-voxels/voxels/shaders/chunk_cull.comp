#version 450
// Each work group makes the list of runs, and the draw command, for one layer.
// A list keeps the order of the chunk table, which is from near to far.

#include "chunks.glsl"
#include "culling.glsl"

const uint GROUP_SIZE = 128;

layout(local_size_x = GROUP_SIZE) in;

layout(std430, set = 2, binding = 12) writeonly buffer Commands { DrawCommand commands[]; };
layout(std430, set = 2, binding = 17) writeonly buffer Runs { uint runs[]; };

shared uint runCounts[GROUP_SIZE];

// Returns how many runs a chunk needs for a layer, or 0 if the camera cannot see the chunk.
uint visibleRuns(uint chunk, uint layer) {
    uint words = chunks[chunk].counts[layer];
    vec3 halfSize = vec3(4.0 * chunks[chunk].scale);
    return words > 0 && touches(EARLY_VIEW, chunks[chunk].origin + halfSize, halfSize) ? (words + RUN_LENGTH - 1) / RUN_LENGTH : 0;
}

void main() {
    uint layer = gl_WorkGroupID.x, invocation = gl_LocalInvocationID.x;
    uint listStart = layer * landscape.listCapacity;

    // Each invocation takes a range of the table, and counts the runs in that range.
    uint rangeSize = landscape.chunkCount / GROUP_SIZE + 1;
    uint first = invocation * rangeSize, end = min(first + rangeSize, landscape.chunkCount);
    uint count = 0;
    for (uint chunk = first; chunk < end; chunk++) {
        count += visibleRuns(chunk, layer);
    }
    runCounts[invocation] = count;
    barrier();

    // The prefix sum: an invocation starts to write where all the earlier invocations will have finished.
    uint next = 0, total = 0;
    for (uint other = 0; other < GROUP_SIZE; other++) {
        next += other < invocation ? runCounts[other] : 0;
        total += runCounts[other];
    }

    for (uint chunk = first; chunk < end; chunk++) {
        for (uint run = visibleRuns(chunk, layer); run > 0; run--, next++) {
            uint index = layer == BLENDED ? total - 1 - next : next; // Blending needs the far chunks first.
            runs[listStart + index] = (chunk << 8) | (run - 1);
        }
    }
    if (invocation == 0) {
        commands[layer] = DrawCommand(6 * RUN_LENGTH, total, 0, 0, listStart);
    }
}
