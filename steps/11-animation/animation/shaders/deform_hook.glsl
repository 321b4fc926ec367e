// This file fills the renderer's Deform slot. It poses a vertex, in every pass that draws an animated mesh.

#extension GL_EXT_buffer_reference : require

#include "mesh_vertex.glsl"

// A morph target moves one vertex by this much.
struct Offset {
    vec4 position, normal;
};

// Each of these lines declares a type of pointer. A pointer needs no binding, and has no length to check an index against.
layout(buffer_reference, std430, buffer_reference_align = 16) readonly buffer Joints { mat3x4 at[]; };
layout(buffer_reference, std430, buffer_reference_align = 4) readonly buffer Weights { float at[]; };
layout(buffer_reference, std430, buffer_reference_align = 16) readonly buffer Influences { uvec4 at[]; };
layout(buffer_reference, std430, buffer_reference_align = 16) readonly buffer Targets { Offset at[]; };

// This block must match poseConstants in skinning.go.
layout(push_constant) uniform DrawCall {
    uint view;
    uint first;       // This is the index of the batch's first instance.
    uint firstVertex; // All meshes share one vertex buffer, in which this mesh starts here.
    uint jointCount, targetCount;
    Joints joints;         // Each instance has a skinning matrix for each joint.
    Weights weights;       // Each instance has a weight for each morph target.
    Influences influences; // Each vertex has four, heaviest first: a joint in the low 16 bits, and its weight in the high 16.
    Targets targets;       // Each vertex has an offset for each morph target.
} draw;

// Returns the weighted sum of the skinning matrices of this vertex's joints.
mat4 skinMatrix(uint vertex, uint firstJoint) {
    uvec4 influence = draw.influences.at[vertex];
    mat3x4 sum = mat3x4(0.0);
    for (int i = 0; i < 4 && influence[i] != 0; i++) {
        sum += draw.joints.at[firstJoint + (influence[i] & 0xffff)] * (float(influence[i] >> 16) / 65535.0);
    }
    return mat4(transpose(sum));
}

// Morph targets change the shape first, and then the joints bend it.
Vertex deform(Vertex v) {
    uint indexInBatch = THIS_INDEX - draw.first, vertex = gl_VertexIndex - draw.firstVertex;
    for (uint i = 0; i < draw.targetCount; i++) {
        float weight = draw.weights.at[indexInBatch * draw.targetCount + i];
        Offset offset = draw.targets.at[vertex * draw.targetCount + i];
        v.position += weight * offset.position.xyz;
        v.normal += weight * offset.normal.xyz;
    }
    if (draw.jointCount > 0) {
        v.model *= skinMatrix(vertex, indexInBatch * draw.jointCount);
    }
    return v;
}
