#version 450
#pragma variant ALPHA_MASK
// Transforms a vertex into the clip space of one face. Only a cut-out needs any output besides the position.

#define CULLED
#include "deform_hook.glsl"
#include "culling.glsl"

#ifdef ALPHA_MASK
layout(location = 0) out Point point;
#endif

// A triangle with a corner at the lamp itself is seen edge on, and covers no texel.
const vec4 AT_THE_LAMP = vec4(0.0, 0.0, 1.0, 0.0);

void main() {
    Instance instance = THIS_INSTANCE;
    Vertex v = deform(restVertex(instance));
    vec4 tint = unpackHalf4(instance.tint);
#ifdef ALPHA_MASK
    point = placeVertex(v.model, tint, v.position, v.normal);
#endif
    vec3 position = (v.model * vec4(v.position, 1.0)).xyz, toLamp = views[draw.view].light.xyz - position;
    gl_Position = views[draw.view].toClip * vec4(position, 1.0);

    // From inside its bulb, a lamp sees surfaces that are close and face away. A wall always has a side that faces the lamp.
    float radius = views[draw.view].bulbRadius;
    if (dot(toLamp, toLamp) < radius * radius && dot(placeVertex(v.model, tint, v.position, v.normal).normal, toLamp) < 0.0) {
        gl_Position = AT_THE_LAMP;
    }
}
