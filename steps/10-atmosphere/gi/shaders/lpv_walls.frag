#version 450
#pragma variant ALPHA_MASK
// Each pixel looks down one row of cells' centres. So each fragment is a place where a surface crosses a link.

#include "camera.glsl"
#include "lpv.glsl"
#include "material.glsl"

layout(location = 0) in Point point;
layout(location = 5) flat in uint axis;

layout(std430, set = 2, binding = 40) buffer Walls { uint walls[]; };

void main() {
#ifdef ALPHA_MASK
    materialSurface(point, camera.position.w); // this discards the holes in a cut-out material
#endif
    vec3 at = inGrid(point.position);
    ivec3 cell = ivec3(round(at));
    cell[axis] = int(floor(at[axis]));
    if (isCell(cell)) {
        atomicOr(walls[indexOf(cell, int(axis))], 1u << min(uint(fract(at[axis]) * 32.0), 31));
    }
    discard; // write no depth, so that the surfaces behind this one are marked too
}
