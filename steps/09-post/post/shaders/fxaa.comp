#version 450
#pragma variant LUMA
// This shader follows Timothy Lottes's FXAA. A slanted edge is drawn as a staircase. A pixel's place along its
// step says where the true edge crosses the pixel, and so how much of its neighbour's colour it should take.

#include "color.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 2, binding = 16) uniform sampler2D source; // In the second pass, alpha holds the luma.
layout(set = 2, binding = 9, rgba16f) writeonly uniform image2D target;

layout(push_constant) uniform FXAA {
    float threshold, softening, showEdges;
};

const float MIN_CONTRAST = 0.04; // A smaller difference in luma is never an edge.
const int MAX_STRIDES = 8;

// These take a bilinear tap at a point, which is given in pixels.
vec4 tap(vec2 point) { return textureLod(source, point / vec2(textureSize(source, 0)), 0.0); }
float lumaAt(vec2 point) { return tap(point).a; }

struct StepEnd {
    float distance;   // The step ends this many pixels away.
    float lumaChange; // The average luma of the edge's two sides changes by this much there.
};

// Walks along the boundary between the two sides of an edge, until their average luma changes.
StepEnd findStepEnd(vec2 start, vec2 along, float average, float contrast) {
    StepEnd end = StepEnd(0.0, 0.0);
    for (int i = 0; i < MAX_STRIDES && abs(end.lumaChange) < contrast / 4.0; i++) {
        end.distance += float(1 + i * i / 12); // The strides are 1, 1, 1, 1, 2, 3, 4 and 5 pixels long.
        end.lumaChange = lumaAt(start + along * end.distance) - average;
    }
    return end;
}

// Returns the anti-aliased colour of the pixel whose centre is p.
vec3 smoothed(vec2 p) {
    // 1. Is the pixel on an edge? In before and after, x is the neighbour along X, and y is the neighbour along Y.
    vec4 middle = tap(p);
    float luma = middle.a;
    vec2 before = vec2(lumaAt(p - vec2(1, 0)), lumaAt(p - vec2(0, 1)));
    vec2 after = vec2(lumaAt(p + vec2(1, 0)), lumaAt(p + vec2(0, 1)));
    vec2 high = max(max(before, after), luma), low = min(min(before, after), luma);
    float brightest = max(high.x, high.y), range = brightest - min(low.x, low.y);
    if (range < max(MIN_CONTRAST, brightest * threshold)) {
        return middle.rgb;
    }

    // 2. Which way is across the edge? It is the axis with the larger second differences, over three rows or columns.
    vec4 corners = vec4(lumaAt(p - 1.0), lumaAt(p + vec2(1, -1)), lumaAt(p + vec2(-1, 1)), lumaAt(p + 1.0));
    vec2 difference = 2.0 * abs(before + after - 2.0 * luma)
                    + abs(corners.x + corners.yz - 2.0 * before.yx) + abs(corners.zy + corners.w - 2.0 * after.yx);
    int axis = difference.x > difference.y ? 0 : 1;
    bool forwards = abs(after[axis] - luma) > abs(before[axis] - luma);
    float otherLuma = forwards ? after[axis] : before[axis];
    vec2 across = vec2(1 - axis, axis) * (forwards ? 1.0 : -1.0);

    // 3. Where does this step of the staircase end?
    float average = (luma + otherLuma) / 2.0, contrast = abs(otherLuma - luma);
    StepEnd first = findStepEnd(p + across / 2.0, across.yx, average, contrast);
    StepEnd second = findStepEnd(p + across / 2.0, -across.yx, average, contrast);
    StepEnd nearer = first.distance < second.distance ? first : second;

    // 4. How much of the pixel belongs to the other side? None does, unless that side takes over at the nearer end.
    float stepLength = first.distance + second.distance - 1.0;
    float coverage = nearer.lumaChange * (otherLuma - luma) > 0.0 ? 0.5 - (nearer.distance - 0.5) / stepLength : 0.0;

    // 5. A pixel that differs from all its neighbours is a tiny detail with no steps to measure, so just soften it.
    float isolation = smoothstep(0.0, 1.0, abs(dot(before + after, vec2(0.25)) - luma) / range);
    coverage = max(coverage, isolation * isolation * softening);
    return showEdges > 0.0 ? vec3(1.0, float(axis), 0.0) * (0.2 + coverage) : tap(p + across * coverage).rgb;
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
