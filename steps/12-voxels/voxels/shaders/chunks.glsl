// The landscape's push constants, and its table of chunks. They must match landscapeConstants in chunks.go, and voxel.Chunk.

#extension GL_EXT_buffer_reference : require

const uint FACES = 0, POINTS = 1, BLENDED = 2, LAYERS = 3;
const uint RUN_LENGTH = 16; // One instance draws this many words.

// Pool is a pointer type. The pool is larger than some devices can bind to a descriptor.
layout(buffer_reference, std430, buffer_reference_align = 4) readonly buffer Pool { uint words[]; };

layout(push_constant) uniform Landscape {
    vec4 horizon, zenith; // The sky's colours. w is 0 if the sky is not shown.
    Pool pool;
    vec2 pixelSize;       // A pixel's size in normalised device coordinates.
    float near, far;      // The distance at which faces become sprites, and the view distance.
    uint chunkCount;
    uint listCapacity;    // Each list has room for this many runs.
    uint view, layer;     // The shadow view and the layer that are being drawn.
    uint debugTint;       // 1 in the debug view "chunks".
} landscape;

struct Chunk {
    vec3 origin;         // The chunk's lowest corner, in the world.
    float scale;         // The width of one voxel, in metres.
    uint first;          // The index of the chunk's first word in the pool.
    uint counts[LAYERS]; // The number of words in each layer. The layers lie one after another.
};

layout(std430, set = 2, binding = 16) readonly buffer Chunks { Chunk chunks[]; };
