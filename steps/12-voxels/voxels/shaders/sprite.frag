#version 450
// Finds where this pixel's ray hits the voxel, and discards the pixel if the ray misses.

#include "block.glsl"
#include "store.glsl"

layout(location = 0) flat in vec4 cube;
layout(location = 1) flat in vec4 facing;

// Writing depth turns the early depth test off, unless we promise only to move the fragment further away.
layout(depth_less) out float gl_FragDepth;

void main() {
    // The ray is scaled so that ray * t lies t metres in front of the camera.
    vec3 ray = (camera.clipToOffset * vec4(gl_FragCoord.xy * landscape.pixelSize - 1.0, 0.0, 1.0)).xyz;
    vec3 inverseRay = 1.0 / mix(ray, vec3(1e-9), equal(ray, vec3(0.0)));

    // The slab test. Along each axis, the ray is between the cube's two planes from enter to leave.
    vec3 toLow = cube.xyz * inverseRay, toHigh = (cube.xyz + cube.w) * inverseRay;
    vec3 enter = min(toLow, toHigh), leave = max(toLow, toHigh);
    vec3 candidates = enter * abs(facing.xyz); // Only a side that we see can be hit.
    float t = max(max(candidates.x, candidates.y), candidates.z);

    // A tolerance of about 1% of a pixel closes the seam with faces, whose corners the rasteriser has rounded.
    vec3 tolerance = 0.01 * t * landscape.pixelSize.y * abs(inverseRay);
    if (any(lessThan(vec3(t), enter - tolerance)) || any(greaterThan(vec3(t), leave + tolerance))) {
        discard;
    }
    uint axis = t == candidates.y ? 1 : t == candidates.x ? 0 : 2;
    uint side = 2 * axis + uint(facing[axis] > 0.0);
    vec3 debugTint = mix(vec3(0.3, 1.0, 0.3), vec3(0.4, 0.3, 1.0), log2(cube.w) / 3.0);
    store(blockSurface(uint(facing.w), side, ray * t, ray * t - cube.xyz, 0.0, debugTint));
    gl_FragDepth = depthOf(t);
}
