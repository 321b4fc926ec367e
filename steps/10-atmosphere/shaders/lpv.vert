#version 450
// Carries a vertex into one of the grid's four views.

#define CULLED
#include "instance.glsl"
#include "lpv.glsl"
#include "vertex.glsl"

const uint FIRST_GI_VIEW = 6;

layout(push_constant) uniform View { uint view; };

layout(location = 0) out Point point;
layout(location = 5) flat out uint axis;

void main() {
    Instance instance = THIS_INSTANCE;
    point = placeVertex(modelOf(instance), unpackHalf4(instance.tint));
    axis = view - FIRST_GI_VIEW;
    gl_Position = gi.matrices[axis] * vec4(point.position, 1.0);
}
