// What culling is told, and the commands that it fills in. culling.go is this file's other half.

const uint PAGE_SIZE = 64, EARLY_VIEW = 4, LATE_VIEW = 5, VIEWS = 6, PLANES = 12;

struct Batch {
    vec3 center; // of its mesh's box
    uint first;
    vec3 halfSize;  // half of that box's size
    uint count;
    uint firstGroup;
    uint views;  // a bit for each that it is drawn in
};

struct DrawCommand {
    uint indexCount, instanceCount, firstIndex, vertexOffset, firstInstance;
};

layout(std430, set = 2, binding = 11) readonly buffer Culling {
    mat4 worldToClip;
    vec4 volumes[VIEWS * PLANES];
    uint batchCount;
    uint occlusion;
    Batch batches[];
};

layout(std430, set = 2, binding = 12) buffer Commands { DrawCommand commands[]; };

// A box is outside a plane if even the corner that reaches furthest in is.
bool touches(uint view, vec3 center, vec3 halfSize) {
    for (uint i = 0; i < PLANES; i++) {
        vec4 plane = volumes[view * PLANES + i];
        if (dot(plane.xyz, center) + plane.w + dot(abs(plane.xyz), halfSize) < 0.0) {
            return false;
        }
    }
    return true;
}
