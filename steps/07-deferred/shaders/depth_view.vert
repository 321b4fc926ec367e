#version 450
// Draws one triangle that covers the viewport. It also estimates the layer's range of
// depths, so that the fragment shader can stretch the contrast.

layout(set = 0, binding = 1) uniform sampler2DArray depths;

layout(location = 0) out vec3 uvLayer;
layout(location = 1) flat out vec2 range;

const int PROBES = 32; // A grid of 32 by 32 samples is cheap, because only three vertices run this shader.

void main() {
    uvLayer = vec3(vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 2.0, gl_InstanceIndex);
    gl_Position = vec4(uvLayer.xy * 2.0 - 1.0, 0.0, 1.0);
    range = vec2(1.0, 0.0);
    for (int i = 0; i < PROBES * PROBES; i++) {
        float depth = textureLod(depths, vec3((vec2(i % PROBES, i / PROBES) + 0.5) / PROBES, uvLayer.z), 0.0).r;
        if (depth > 0.0 && depth < 1.0) { // Skip texels that are empty (0) or clamped (1).
            range = vec2(min(range.x, depth), max(range.y, depth));
        }
    }
}
