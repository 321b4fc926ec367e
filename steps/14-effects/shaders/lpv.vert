#version 450
#pragma variant POSED
// Carries a vertex into one of the grid's four views.

#define CULLED
#include "lpv.glsl"
#include "skin.glsl"

const uint FIRST_GI_VIEW = 6;

layout(location = 0) out Point point;
layout(location = 5) flat out uint axis;

void main() {
    Instance instance = THIS_INSTANCE;
    Vertex v = thisVertex(instance);
    point = placeVertex(v.model, unpackHalf4(instance.tint), v.position, v.normal);
    axis = draw.view - FIRST_GI_VIEW;
    gl_Position = gi.matrices[axis] * vec4(point.position, 1.0);
}
