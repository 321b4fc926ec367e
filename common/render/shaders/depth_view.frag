#version 450
// Shows depths near the sun as white and far depths as dark. Texels where nothing was drawn are blue.

layout(set = 2, binding = 1) uniform sampler2DArray depths;

layout(location = 0) in vec3 uvLayer;
layout(location = 1) flat in vec2 range;

layout(location = 0) out vec4 outColor;

void main() {
    float depth = texture(depths, uvLayer).r;
    float grey = mix(0.1, 1.0, clamp((depth - range.x) / max(range.y - range.x, 1e-5), 0.0, 1.0));
    // Squaring roughly cancels the later sRGB encoding, so that equal steps of depth look equal.
    outColor = vec4(depth == 0.0 ? vec3(0.02, 0.08, 0.3) : vec3(grey * grey), 1.0);
}
