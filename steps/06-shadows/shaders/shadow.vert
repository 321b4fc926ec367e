#version 450
#pragma variant ALPHA_MASK
// Transforms a vertex into one cascade's clip space. Only a cut-out needs any output besides the position.

#include "cascades.glsl"
#include "vertex.glsl"

layout(push_constant) uniform Caster {
    mat4 model;
    vec4 tint;
    uint cascade;
} caster;

#ifdef ALPHA_MASK
layout(location = 0) out Point point;
#endif

void main() {
#ifdef ALPHA_MASK
    point = placeVertex(caster.model, caster.tint);
#endif
    gl_Position = shadows.matrices[caster.cascade] * (caster.model * vec4(inPosition, 1.0));
}
