#version 450
// Carries a vertex from its model's space to the world, and on to the screen.

#include "camera.glsl"
#include "object.glsl"
#include "vertex.glsl"

layout(location = 0) out Point point;

void main() {
    point = placeVertex(object.model, object.tint);
    gl_Position = camera.projection * camera.view * vec4(point.position, 1.0);
}
