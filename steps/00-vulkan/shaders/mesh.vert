#version 450

layout(push_constant) uniform PushConstants {
    mat4 viewProjection;
    mat4 model;
};

layout(location = 0) in vec3 inPosition;
layout(location = 1) in vec3 inNormal;
layout(location = 2) in vec2 inUV;

layout(location = 0) out vec3 normal;
layout(location = 1) out vec2 uv;

void main() {
    gl_Position = viewProjection * model * vec4(inPosition, 1.0);
    normal = mat3(model) * inNormal; // A direction turns with the cube, but does not move with it.
    uv = inUV;
}
