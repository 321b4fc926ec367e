// Fills the renderer's Deform slot: it gives a vertex its pose, in every pass that draws a skin.

#extension GL_EXT_buffer_reference : require

#include "mesh_vertex.glsl"

struct Offset {
    vec4 position, normal;
};

// Each of these declares a type of pointer. They take no binding, and have no length to check an index against.
layout(buffer_reference, std430, buffer_reference_align = 16) readonly buffer Joints { mat3x4 at[]; };
layout(buffer_reference, std430, buffer_reference_align = 4) readonly buffer Weights { float at[]; };
layout(buffer_reference, std430, buffer_reference_align = 16) readonly buffer Influences { uvec4 at[]; };
layout(buffer_reference, std430, buffer_reference_align = 16) readonly buffer Targets { Offset at[]; };

// poseConstants in skinning.go is this block's other half.
layout(push_constant) uniform DrawCall {
    uint view;
    uint first; // the batch's first instance
    uint jointCount, targetCount;
    Joints joints;         // for each instance, for each joint
    Weights weights;       // for each instance, for each morph target
    Influences influences; // for each vertex, heaviest first: a joint in the low 16 bits, and its weight in the high 16
    Targets targets;       // for each vertex, for each morph target
} draw;

// Linear blend skinning: the mean of up to four joints' matrices, by weight.
mat4 skinMatrix(uint firstJoint) {
    uvec4 influence = draw.influences.at[gl_VertexIndex];
    mat3x4 sum = mat3x4(0.0);
    for (int i = 0; i < 4 && influence[i] != 0; i++) {
        sum += draw.joints.at[firstJoint + (influence[i] & 0xffff)] * (float(influence[i] >> 16) / 65535.0);
    }
    return mat4(transpose(sum));
}

// Morph targets change the shape first, and then the joints bend it.
Vertex deform(Vertex v) {
    uint pose = THIS_INDEX - draw.first;
    for (uint i = 0; i < draw.targetCount; i++) {
        float weight = draw.weights.at[pose * draw.targetCount + i];
        Offset offset = draw.targets.at[gl_VertexIndex * draw.targetCount + i];
        v.position += weight * offset.position.xyz;
        v.normal += weight * offset.normal.xyz;
    }
    if (draw.jointCount > 0) {
        v.model *= skinMatrix(pose * draw.jointCount);
    }
    return v;
}
