#version 450
// This shader projects a vertex into one of the grid's four cull views.

#define CULLED
#include "deform_hook.glsl"
#include "lpv.glsl"

layout(location = 0) out Point point;
layout(location = 5) flat out uint axis;

void main() {
    Instance instance = THIS_INSTANCE;
    Vertex v = deform(restVertex(instance));
    point = placeVertex(v.model, unpackHalf4(instance.tint), v.position, v.normal);
    axis = draw.view - gi.firstView; // X, Y and Z are 0, 1 and 2, and the sun is 3.
    gl_Position = gi.matrices[axis] * vec4(point.position, 1.0);
}
