#version 450
// Shows a debug view: one part of the G-buffer, the depth pyramid or the light clusters.

#include "color.glsl"
#include "gbuffer.glsl"
#include "lights.glsl"
#include "pyramid.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 2, binding = 9, rgba16f) writeonly uniform image2D outColor;

const uint ALBEDO = 0, NORMAL = 1, DEPTH = 2, PYRAMID = 3, LIGHTS = 4;

layout(push_constant) uniform View { uint view; };

// Shows distance as grey: white at a metre, darker by an equal step at each doubling, and black at a kilometre.
vec3 byDistance(vec3 position) { return asIs(vec3(1.0 - log2(-(camera.view * vec4(position, 1.0)).z) / 10.0)); }

// Shows the depth pyramid as five vertical bands, from the finest level on the left to the coarsest on the right.
vec3 pyramidBands(ivec2 pixel) {
    ivec2 size = imageSize(outColor);
    int level = pixel.x * PYRAMID_LEVELS / size.x;
    float depth = pyramid[pyramidIndex(pixel * PYRAMID_SIZE / size >> level, level)];
    return depth > 0.0 ? byDistance(positionAt(pixel, depth)) : vec3(0.0);
}

// Shows a cluster's light count: black for none, then blue, green, yellow and red as the count doubles.
// Magenta means that the count is too large for a cluster's list.
vec3 heatMap(Surface s) {
    uint count = lights.clustered != 0 ? clusters[clusterAt(s.position)].count : lights.localCount;
    float doublings = log2(float(count) + 1.0);
    vec3 color = clamp(vec3(doublings - 4.0, min(doublings - 2.0, 7.0 - doublings), min(doublings, 4.0 - doublings)) / 2.0, 0.0, 1.0);
    return (count > MAX_CLUSTER_LIGHTS ? vec3(1.0, 0.0, 1.0) : color) * (0.6 + 0.4 * s.normal.y) + 0.03 * s.diffuse;
}

vec3 paint(ivec2 pixel, float depth) {
    Surface s = surfaceAt(pixel, depth);
    switch (view) {
    case ALBEDO:
        return s.diffuse;
    case NORMAL:
        return asIs(s.normal * 0.5 + 0.5);
    case LIGHTS:
        return heatMap(s);
    default:
        return byDistance(s.position);
    }
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(pixel, imageSize(outColor)))) {
        float depth = depthAt(pixel);
        vec3 color = view == PYRAMID ? pyramidBands(pixel) : depth > 0.0 ? paint(pixel, depth) : vec3(0.0);
        imageStore(outColor, pixel, vec4(color, 1.0));
    }
}
