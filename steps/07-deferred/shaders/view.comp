#version 450
// Shows a debug view: one part of the G-buffer.

#include "gbuffer.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 2, binding = 9, rgba16f) writeonly uniform image2D outColor;

const uint ALBEDO = 0, NORMAL = 1, DEPTH = 2;

layout(push_constant) uniform View {
    uint view;
};

// Roughly cancels the later sRGB encoding, so that a value reaches the screen unchanged.
vec3 asIs(vec3 value) { return pow(max(value, 0.0), vec3(2.2)); }

// Shows distance as grey: white at a metre, darker by an equal step at each doubling, and black at a kilometre.
vec3 byDistance(vec3 position) { return asIs(vec3(1.0 - log2(-(camera.view * vec4(position, 1.0)).z) / 10.0)); }

vec3 paint(ivec2 pixel, float depth) {
    Surface s = surfaceAt(pixel, depth);
    switch (view) {
    case ALBEDO:
        return s.diffuse;
    case NORMAL:
        return asIs(s.normal * 0.5 + 0.5);
    default:
        return byDistance(s.position);
    }
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(pixel, imageSize(outColor)))) {
        float depth = depthAt(pixel);
        vec3 color = depth > 0.0 ? paint(pixel, depth) : vec3(0.0);
        imageStore(outColor, pixel, vec4(color, 1.0));
    }
}
