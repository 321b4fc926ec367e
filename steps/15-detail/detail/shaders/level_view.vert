#version 450
// Places a vertex as the G-buffer pass does, and passes on the level that culling chose for its instance.

#define CULLED
#include "camera.glsl"
#include "deform_hook.glsl"

layout(location = 0) out Point point;
layout(location = 5) flat out uint level;

void main() {
    Vertex v = deform(restVertex(THIS_INSTANCE));
    point = placeVertex(v.model, unpackHalf4(THIS_INSTANCE.tint), v.position, v.normal);
    level = THIS_LEVEL;
    gl_Position = camera.worldToClip * vec4(point.position, 1.0);
}
