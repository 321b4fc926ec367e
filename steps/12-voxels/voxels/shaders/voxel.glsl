// These functions let a vertex shader find its voxel and its corner with no vertex buffer. Each instance is one run.

#include "chunks.glsl"

layout(std430, set = 2, binding = 17) readonly buffer Runs { uint runs[]; };

struct Voxel {
    vec3 corner; // The voxel's lowest corner, in the world.
    float size;
    uint detail, block;
};

// Unpacks one word of this instance's run. Past the end of the chunk's layer it returns block 0, which is air.
Voxel voxelAt(uint indexInRun) {
    uint run = runs[gl_InstanceIndex], layer = landscape.layer;
    Chunk chunk = chunks[run >> 8];
    uvec3 counts = uvec3(chunk.counts[FACES], chunk.counts[POINTS], chunk.counts[BLENDED]);
    uint layerStart = chunk.first + (layer > FACES ? counts[FACES] : 0) + (layer > POINTS ? counts[POINTS] : 0);
    uint index = (run & 255) * RUN_LENGTH + indexInRun;
    uint word = index < counts[layer] ? landscape.pool.words[layerStart + index] : 0;

    uvec3 inChunk = uvec3(word, word >> 3, word >> 6) & 7;
    return Voxel(chunk.origin + chunk.scale * vec3(inChunk), chunk.scale, (word >> 9) & 2047, word >> 20);
}

const vec4 NOWHERE = vec4(2.0, 2.0, 0.0, 1.0); // A quad whose corners are all here draws nothing.

// Returns the unit vector along an axis. Axis 3 is X again, and axis 4 is Y.
vec3 axisVector(uint axis) { return vec3(equal(uvec3(axis % 3), uvec3(0, 1, 2))); }

// Returns this vertex's corner of a side, as 0 or 1 along each of the two axes that follow the side's own.
// A negative side swaps the two, so that every side winds anticlockwise when it is seen from outside.
uvec2 quadCorner(uint side) {
    uvec2 corner = uvec2(gl_VertexIndex, gl_VertexIndex >> 1) & 1;
    return side % 2 == 1 ? corner : corner.yx;
}

// Returns this vertex's corner of a side, as a point of the unit cube.
vec3 cubeCorner(uint side) {
    uint axis = side / 2;
    uvec2 corner = quadCorner(side);
    return axisVector(axis) * (side % 2) + axisVector(axis + 1) * corner.x + axisVector(axis + 2) * corner.y;
}
