// The Deform slot, as it is for every mesh without a deformer.

#include "mesh_vertex.glsl"

// A deformer's constants follow the view, which must stay first.
layout(push_constant) uniform DrawCall { uint view; } draw;

Vertex deform(Vertex v) { return v; }
