#version 450
// Each work group writes the commands of one group in one view. It leaves out the draws
// that have no instances, and keeps the order of the rest, so that every run draws alike.

#include "batches.glsl"

const uint LANES = 64;

layout(local_size_x = LANES) in;

struct Group {
    uint first, count; // The group has this range of the draws.
};

struct Total {
    uint instances, triangles;
};

layout(std430, set = 2, binding = 12) writeonly buffer Commands { DrawCommand commands[]; };
layout(std430, set = 2, binding = 20) readonly buffer Groups { Group groups[]; };
layout(std430, set = 2, binding = 21) writeonly buffer DrawCounts { uint drawCounts[]; };
layout(std430, set = 2, binding = 22) buffer Totals { Total totals[]; };

shared uint commandCounts[LANES];

// Returns a draw's command, and sets the counter with which cull.comp will list its instances.
// A batch has the same range of a view's visible indices as of the table, and its levels share that range in order.
DrawCommand commandOf(uint view, uint index) {
    Draw draw = draws[index];
    uint counter = counterOf(view, index), first = views[view].slot * slotCount + draw.firstInstance;
    for (uint finer = 1; finer <= draw.level; finer++) {
        first += counters[counter - finer].count;
    }
    counters[counter].next = first;
    return DrawCommand(draw.indexCount, counters[counter].count, draw.firstIndex, draw.firstVertex, first);
}

void writeCommands(uint view, uint groupIndex) {
    // Each invocation takes a range of the draws, and counts those that have instances.
    Group group = groups[groupIndex];
    uint lane = gl_LocalInvocationID.x, rangeSize = (group.count + LANES - 1) / LANES;
    uint first = group.first + lane * rangeSize, end = min(first + rangeSize, group.first + group.count), count = 0;
    for (uint i = first; i < end; i++) {
        count += uint(counters[counterOf(view, i)].count > 0);
    }
    commandCounts[lane] = count;
    barrier();

    // The prefix sum: an invocation starts to write where all the earlier invocations will have finished.
    uint next = 0;
    for (uint other = 0; other < lane; other++) {
        next += commandCounts[other];
    }
    barrier();
    if (lane == LANES - 1) {
        drawCounts[views[view].slot * groupCount + groupIndex] = next + count;
    }

    Total total = Total(0, 0);
    for (uint i = first; i < end; i++) {
        if (counters[counterOf(view, i)].count > 0) {
            DrawCommand command = commandOf(view, i);
            commands[counterOf(view, group.first + next++)] = command;
            total.instances += command.instanceCount;
            total.triangles += command.instanceCount * (command.indexCount / 3);
        }
    }
    if (count > 0) {
        atomicAdd(totals[view].instances, total.instances);
        atomicAdd(totals[view].triangles, total.triangles);
    }
}

void main() {
    uint view = gl_WorkGroupID.y;
    if ((phaseViews & (1u << view)) != 0) {
        for (uint i = gl_WorkGroupID.x; i < views[view].groupCount; i += gl_NumWorkGroups.x) {
            writeCommands(view, views[view].firstGroup + i);
        }
    }
}
