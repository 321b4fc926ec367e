#version 450
#pragma variant ALPHA_MASK
// Transforms a vertex into one cascade's clip space. Only a cut-out needs any output besides the position.

#define CULLED
#include "cascades.glsl"
#include "deform_hook.glsl"

#ifdef ALPHA_MASK
layout(location = 0) out Point point;
#endif

void main() {
    Instance instance = THIS_INSTANCE;
    Vertex v = deform(restVertex(instance));
#ifdef ALPHA_MASK
    point = placeVertex(v.model, unpackHalf4(instance.tint), v.position, v.normal);
#endif
    gl_Position = shadows.matrices[draw.view] * (v.model * vec4(v.position, 1.0));
}
