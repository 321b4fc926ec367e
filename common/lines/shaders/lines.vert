#version 450

layout(push_constant) uniform Camera {
    mat4 viewProjection;
} camera;

layout(location = 0) in vec3 inPosition;
layout(location = 1) in vec3 inColor;

layout(location = 0) out vec3 color;

void main() {
    gl_Position = camera.viewProjection * vec4(inPosition, 1.0);
    gl_Position.z *= 1.002; // a little nearer, so that a line on a surface is seen
    color = inColor;
}
