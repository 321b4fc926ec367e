#version 450
#pragma variant ALPHA_MASK
// Transforms a vertex into one cascade's clip space. Only a cut-out needs any output besides the position.

#define CULLED
#include "cascades.glsl"
#include "instance.glsl"
#include "vertex.glsl"

layout(push_constant) uniform Caster {
    uint cascade;
} caster;

#ifdef ALPHA_MASK
layout(location = 0) out Point point;
#endif

void main() {
    Instance instance = THIS_INSTANCE;
#ifdef ALPHA_MASK
    point = placeVertex(modelOf(instance), unpackHalf4(instance.tint));
#endif
    gl_Position = shadows.matrices[caster.cascade] * (modelOf(instance) * vec4(inPosition, 1.0));
}
