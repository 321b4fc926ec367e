// Where the landscape is. chunks.go and mesher.go are this file's other half.

#extension GL_EXT_buffer_reference : require

const uint FACES = 0, POINTS = 1, BLENDED = 2, LAYERS = 3, RUN_LENGTH = 16;

// A pointer. The pool is larger than some devices can bind to a descriptor.
layout(buffer_reference, std430, buffer_reference_align = 4) readonly buffer Pool { uint words[]; };

layout(push_constant) uniform Landscape {
    vec4 horizon, zenith; // the sky's colours; w is 0 if it is not shown
    Pool pool;
    vec2 pixel;           // a pixel's size in clip space
    float near, far;      // the distance at which faces become sprites, and the view distance
    uint chunkCount, listRoom, view, layer, tint;
} landscape;

struct Chunk {
    vec3 origin;
    float scale; // the side of a voxel
    uint first;  // the index of its first word in the pool
    uint counts[LAYERS];
};

layout(std430, set = 2, binding = 16) readonly buffer Chunks { Chunk chunks[]; };
