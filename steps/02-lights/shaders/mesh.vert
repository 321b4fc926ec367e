#version 450
// Transforms a vertex from model space to world space, and then to clip space.

#include "camera.glsl"
#include "object.glsl"

layout(location = 0) in vec3 inPosition;
layout(location = 1) in vec3 inNormal;
layout(location = 2) in vec2 inUV;
layout(location = 3) in vec4 inColor;

layout(location = 0) out vec3 normal;
layout(location = 1) out vec2 uv;
layout(location = 2) out vec4 color;
layout(location = 3) out vec3 position;

void main() {
    vec4 world = object.model * vec4(inPosition, 1.0);
    gl_Position = camera.projection * camera.view * world;

    // Under a non-uniform scale, the model matrix would tilt the normal off the perpendicular.
    // The inverse transpose keeps the normal perpendicular to the surface, and leaves a rotation unchanged.
    normal = normalize(transpose(inverse(mat3(object.model))) * inNormal);
    uv = inUV;
    color = inColor;
    position = world.xyz;
}
