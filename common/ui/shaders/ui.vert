#version 450

layout(push_constant) uniform Push {
    vec2 pixelSize; // in clip space, which is 2 across
} push;

layout(location = 0) in vec2 inPosition; // in pixels from the top left
layout(location = 1) in vec2 inUV;
layout(location = 2) in vec4 inColor;

layout(location = 0) out vec2 uv;
layout(location = 1) out vec4 color;

void main() {
    uv = inUV;
    color = inColor;
    gl_Position = vec4(inPosition * push.pixelSize - 1.0, 0.0, 1.0);
}
