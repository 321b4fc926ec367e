// This file declares the input of culling, and the draw commands that culling fills in. The layouts must match culling.go.

const uint PAGE_SIZE = 64, EARLY_VIEW = 4, LATE_VIEW = 5, MAX_VIEWS = 16, PLANES = 12;

struct Batch {
    vec3 center; // The centre and the half-size describe the mesh's bounding box.
    uint first;
    vec3 halfSize;
    uint count;
    uint firstGroup;
    uint views;  // Bit v is set if the batch is drawn in view v.
};

struct DrawCommand {
    uint indexCount, instanceCount, firstIndex, vertexOffset, firstInstance;
};

layout(std430, set = 2, binding = 11) readonly buffer Culling {
    mat4 worldToClip;
    vec4 volumes[MAX_VIEWS * PLANES];
    uint batchCount;
    uint occlusion;
    Batch batches[];
};

layout(std430, set = 2, binding = 12) buffer Commands { DrawCommand commands[]; };

// Returns whether a box touches a view's volume. The box is outside if, for any plane, even
// the corner that lies farthest along the plane's normal is behind the plane.
bool touches(uint view, vec3 center, vec3 halfSize) {
    for (uint i = 0; i < PLANES; i++) {
        vec4 plane = volumes[view * PLANES + i];
        if (dot(plane.xyz, center) + plane.w + dot(abs(plane.xyz), halfSize) < 0.0) {
            return false;
        }
    }
    return true;
}
