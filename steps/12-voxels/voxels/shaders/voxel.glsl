// How a vertex finds its voxel, with no vertex buffer: each instance is a run.

#include "chunks.glsl"

layout(std430, set = 2, binding = 17) readonly buffer Runs { uint runs[]; };

struct Voxel {
    vec3 corner; // its lowest, in the world
    float size;
    uint detail, block;
};

// A word of this instance's run. Past the end of a chunk it is air.
Voxel voxelAt(uint inRun) {
    uint run = runs[gl_InstanceIndex], index = (run & 255) * RUN_LENGTH + inRun, layer = landscape.layer;
    Chunk chunk = chunks[run >> 8];
    uvec3 counts = uvec3(chunk.counts[FACES], chunk.counts[POINTS], chunk.counts[BLENDED]);
    uint first = chunk.first + (layer > FACES ? counts[FACES] : 0) + (layer > POINTS ? counts[POINTS] : 0);
    uint word = index < counts[layer] ? landscape.pool.words[first + index] : 0;
    return Voxel(chunk.origin + chunk.scale * vec3(uvec3(word, word >> 3, word >> 6) & 7), chunk.scale, word >> 9 & 2047, word >> 20);
}

const vec4 NOWHERE = vec4(2.0, 2.0, 0.0, 1.0); // a quad whose corners are all here draws nothing

vec3 unit(uint axis) { return vec3(equal(uvec3(axis % 3), uvec3(0, 1, 2))); }

// Which of a side's corners this vertex is, along the next two axes. Seen from outside, they must wind anticlockwise.
uvec2 cornerOf(uint side) {
    uvec2 corner = uvec2(gl_VertexIndex, gl_VertexIndex >> 1) & 1;
    return side % 2 == 1 ? corner : corner.yx;
}

// The same, as a corner of the unit cube.
vec3 inCube(uint side) { return unit(side / 2) * (side % 2) + unit(side / 2 + 1) * cornerOf(side).x + unit(side / 2 + 2) * cornerOf(side).y; }
