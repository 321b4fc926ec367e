#version 450
#pragma variant LUMA
// After Timothy Lottes's FXAA. A slanted edge is drawn as a stair. How far a pixel is
// along its step tells where the true edge crosses it, and so how much of its neighbour to take.

#include "color.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 2, binding = 16) uniform sampler2D source; // with luma, brightness as the eye judges it, in alpha
layout(set = 2, binding = 9, rgba16f) writeonly uniform image2D target;

layout(push_constant) uniform FXAA {
    float threshold, softening, showEdges;
};

const float DARKEST_EDGE = 0.04; // a smaller difference in luma is never an edge
const int STRIDES = 8;

vec4 at(vec2 point) { return textureLod(source, point / vec2(textureSize(source, 0)), 0.0); }

// Walks between the two sides of an edge until their average changes, which is the
// end of the step. It returns how far that is, and the change.
vec2 walk(vec2 start, vec2 along, float average, float contrast) {
    vec2 end = vec2(0.0);
    for (int i = 0; i < STRIDES && abs(end.y) < contrast / 4.0; i++) {
        end.x += float(1 + i * i / 12); // longer strides further out
        end.y = at(start + along * end.x).a - average;
    }
    return end;
}

vec3 smoothed(vec2 p) {
    vec4 middle = at(p);
    vec2 before = vec2(at(p - vec2(1, 0)).a, at(p - vec2(0, 1)).a), after = vec2(at(p + vec2(1, 0)).a, at(p + vec2(0, 1)).a);
    vec2 high = max(max(before, after), middle.a), low = min(min(before, after), middle.a);
    float brightest = max(high.x, high.y), range = brightest - min(low.x, low.y);
    if (range < max(DARKEST_EDGE, brightest * threshold)) {
        return middle.rgb; // most pixels are not on an edge
    }

    // The edge is crossed along the axis on which luma bends the most, over three rows or columns.
    vec4 corners = vec4(at(p - 1.0).a, at(p + vec2(1, -1)).a, at(p + vec2(-1, 1)).a, at(p + 1.0).a);
    vec2 bend = 2.0 * abs(before + after - 2.0 * middle.a)
              + abs(corners.x + corners.yz - 2.0 * before.yx) + abs(corners.zy + corners.w - 2.0 * after.yx);
    int axis = bend.x > bend.y ? 0 : 1;
    bool forwards = abs(after[axis] - middle.a) > abs(before[axis] - middle.a);
    float other = forwards ? after[axis] : before[axis], average = (middle.a + other) / 2.0;
    vec2 across = vec2(1 - axis, axis) * (forwards ? 1.0 : -1.0);

    vec2 one = walk(p + across / 2.0, across.yx, average, abs(other - middle.a));
    vec2 two = walk(p + across / 2.0, -across.yx, average, abs(other - middle.a));
    vec2 nearer = one.x < two.x ? one : two;
    // Only where the other side takes over at the nearer end does the true edge cut into this pixel.
    float fraction = nearer.y * (other - middle.a) > 0.0 ? 0.5 - (nearer.x - 0.5) / (one.x + two.x - 1.0) : 0.0;

    float unlike = smoothstep(0.0, 1.0, abs(dot(before + after, vec2(0.25)) - middle.a) / range); // how far it differs from its neighbours
    fraction = max(fraction, unlike * unlike * softening);
    return showEdges > 0.0 ? vec3(1.0, float(axis), 0.0) * (0.2 + fraction) : at(p + across * fraction).rgb;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(pixel, imageSize(target)))) {
#ifdef LUMA
        vec3 color = min(finite(texelFetch(source, pixel, 0).rgb), 1.0);
        imageStore(target, pixel, vec4(color, sqrt(luminance(color))));
#else
        imageStore(target, pixel, vec4(smoothed(vec2(pixel) + 0.5), 1.0));
#endif
    }
}
