#version 450
// Transforms a vertex from model space to world space, and then to clip space.

#include "camera.glsl"
#include "instance.glsl"
#include "vertex.glsl"

layout(location = 0) out Point point;
layout(location = 5) flat out uvec2 glow;

void main() {
    Instance instance = instances[gl_InstanceIndex];
    point = placeVertex(modelOf(instance), unpackHalf4(instance.tint));
    glow = instance.glow;
    gl_Position = camera.worldToClip * vec4(point.position, 1.0);
}
