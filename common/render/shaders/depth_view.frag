#version 450
// Near the sun is white and far is dark. Where nothing was drawn is blue.

layout(set = 2, binding = 1) uniform sampler2DArray depths;

layout(location = 0) in vec3 uvLayer;
layout(location = 1) flat in vec2 range;

layout(location = 0) out vec4 outColor;

void main() {
    float depth = texture(depths, uvLayer).r;
    float grey = mix(0.1, 1.0, clamp((depth - range.x) / max(range.y - range.x, 1e-5), 0.0, 1.0));
    // Squaring roughly undoes the sRGB encoding to come, so that equal depths look like equal steps.
    outColor = vec4(depth == 0.0 ? vec3(0.02, 0.08, 0.3) : vec3(grey * grey), 1.0);
}
