#version 450

layout(push_constant) uniform Camera {
    mat4 viewProjection;
} camera;

layout(location = 0) in vec3 inPosition;
layout(location = 1) in vec3 inColor;

layout(location = 0) out vec3 color;

void main() {
    gl_Position = camera.viewProjection * vec4(inPosition, 1.0);
    // The line comes a little nearer, so that it is seen on a surface. Orthographic depth is linear, and needs far less.
    bool orthographic = transpose(camera.viewProjection)[3].xyz == vec3(0.0);
    gl_Position.z *= orthographic ? 1.00001 : 1.002;
    color = inColor;
}
