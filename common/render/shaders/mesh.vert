#version 450
#pragma variant CULLED
// Transforms a vertex from model space to world space, and then to clip space.

#include "camera.glsl"
#include "deform_hook.glsl"

layout(location = 0) out Point point;
layout(location = 5) flat out uvec2 glow;

void main() {
    Instance instance = THIS_INSTANCE;
    Vertex v = deform(restVertex(instance));
    point = placeVertex(v.model, unpackHalf4(instance.tint), v.position, v.normal);
    glow = instance.glow;
    gl_Position = camera.worldToClip * vec4(point.position, 1.0);
}
