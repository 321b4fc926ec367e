#version 450
// Transforms a vertex from model space to world space, and then to clip space.

#include "camera.glsl"
#include "object.glsl"
#include "vertex.glsl"

layout(location = 0) out Point point;

void main() {
    point = placeVertex(object.model, object.tint);
    gl_Position = camera.projection * camera.view * vec4(point.position, 1.0);
}
