#version 450
// Finds where this pixel's ray meets the voxel, if it does.

#include "block.glsl"
#include "store.glsl"

layout(location = 0) flat in vec4 low;
layout(location = 1) flat in vec4 facing;

// Writing depth turns the early depth test off, unless we promise only to move it further away.
layout(depth_less) out float gl_FragDepth;

void main() {
    vec3 ray = (camera.clipToOffset * vec4(gl_FragCoord.xy * landscape.pixel - 1.0, 0.0, 1.0)).xyz; // it goes 1 m into the view
    vec3 inverseRay = 1.0 / mix(ray, vec3(1e-9), equal(ray, vec3(0.0)));

    // A cube is where three slabs overlap. The ray is in each from one time to another.
    vec3 a = low.xyz * inverseRay, b = (low.xyz + low.w) * inverseRay, enter = min(a, b), leave = max(a, b);
    vec3 candidates = enter * abs(facing.xyz);
    float t = max(max(candidates.x, candidates.y), candidates.z);

    // A sliver of a pixel to spare closes the seam with triangles, whose corners the rasteriser has rounded.
    vec3 spare = 0.01 * t * landscape.pixel.y * abs(inverseRay);
    if (any(lessThan(vec3(t), enter - spare)) || any(greaterThan(vec3(t), leave + spare))) {
        discard;
    }
    uint axis = t == candidates.y ? 1 : t == candidates.x ? 0 : 2;
    vec3 tint = mix(vec3(0.3, 1.0, 0.3), vec3(0.4, 0.3, 1.0), log2(low.w) / 3.0);
    store(blockSurface(uint(facing.w), 2 * axis + uint(facing[axis] > 0.0), ray * t, ray * t - low.xyz, 0.0, tint));
    gl_FragDepth = depthOf(t);
}
