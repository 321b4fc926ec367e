#version 450
// Each invocation adds one chunk's runs to the lists of one shadow view. Depth comes out the same in any order.

#include "chunks.glsl"
#include "culling.glsl"

layout(local_size_x = 64) in;

layout(std430, set = 2, binding = 12) buffer Commands { DrawCommand commands[]; };
layout(std430, set = 2, binding = 17) writeonly buffer Runs { uint runs[]; };

void main() {
    uint chunk = gl_GlobalInvocationID.x, view = gl_WorkGroupID.y;
    if (chunk >= landscape.chunkCount) {
        return;
    }
    vec3 halfSize = vec3(4.0 * chunks[chunk].scale);
    if (touches(view, chunks[chunk].origin + halfSize, halfSize)) {
        for (uint layer = FACES; layer <= POINTS; layer++) {
            uint list = 2 * view + layer, count = (chunks[chunk].counts[layer] + RUN_LENGTH - 1) / RUN_LENGTH;
            uint first = commands[list].firstInstance + atomicAdd(commands[list].instanceCount, count);
            for (uint run = 0; run < count; run++) {
                runs[first + run] = (chunk << 8) | run;
            }
        }
    }
}
