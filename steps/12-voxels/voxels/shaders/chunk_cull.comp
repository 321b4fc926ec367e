#version 450
// One work group for each layer and view. It cuts the chunks that it keeps into runs of
// words, and lists them. The list keeps the table's order, from near to far.

#include "chunks.glsl"
#include "culling.glsl"

const uint LANES = 128, CASCADES = 4; // the cascades are the first views

layout(local_size_x = LANES) in;

layout(std430, set = 2, binding = 17) writeonly buffer Runs { uint runs[]; };

shared uint totals[LANES];

uint runsOf(uint chunk, uint layer, uint view) {
    uint words = chunks[chunk].counts[layer];
    vec3 reach = vec3(4.0 * chunks[chunk].scale);
    return words > 0 && touches(view, chunks[chunk].origin + reach, reach) ? (words + RUN_LENGTH - 1) / RUN_LENGTH : 0;
}

void main() {
    uint layer = gl_WorkGroupID.x, view = gl_WorkGroupID.y, list = view * LAYERS + layer, lane = gl_LocalInvocationID.x;
    uint perLane = landscape.chunkCount / LANES + 1, first = lane * perLane, end = min(first + perLane, landscape.chunkCount);

    // Each invocation counts its own chunks' runs. The sum of the earlier invocations' counts is where it starts to write.
    uint count = 0, at = 0, total = 0;
    for (uint chunk = first; chunk < end; chunk++) {
        count += runsOf(chunk, layer, view);
    }
    totals[lane] = count;
    barrier();
    for (uint other = 0; other < LANES; other++) {
        at += other < lane ? totals[other] : 0;
        total += totals[other];
    }
    for (uint chunk = first; chunk < end; chunk++) {
        for (uint run = runsOf(chunk, layer, view); run > 0; run--, at++) {
            runs[list * landscape.listRoom + (layer == BLENDED ? total - 1 - at : at)] = chunk << 8 | run - 1; // blend from far to near
        }
    }
    if (lane == 0) {
        uint quads = layer == POINTS && view < CASCADES ? 3 : 1;
        commands[list] = DrawCommand(6 * quads * RUN_LENGTH, total, 0, 0, list * landscape.listRoom);
    }
}
