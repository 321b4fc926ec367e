#version 450
// The least that an instanced draw can do: one matrix for each cube, and no light.

layout(push_constant) uniform Camera { mat4 viewProjection; } camera;
layout(std430, set = 0, binding = 0) readonly buffer Instances { mat4 models[]; } instances;

layout(location = 0) in vec3 inPosition;
layout(location = 1) in vec3 inNormal;

layout(location = 0) flat out vec3 color;

void main() {
    gl_Position = camera.viewProjection * (instances.models[gl_InstanceIndex] * vec4(inPosition, 1.0));
    color = 0.5 + 0.5 * inNormal;
}
