#version 450
// Finds how much of the sky each cell of the light propagation volume can see, by walking rays through its grid of walls.
// The result is linear in the direction: a surface that faces n sees the fraction w + xyz·n of its hemisphere.

#include "bounce_hook.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 2, binding = 9, rgba16f) writeonly uniform image3D outVisibility;

#ifdef LIGHT_PROPAGATION_VOLUME
const int RAYS = 32;

// Returns directions that cover the sphere evenly, along a spiral that turns by the golden angle.
vec3 rayDirection(int i) {
    float y = 1.0 - (2.0 * float(i) + 1.0) / float(RAYS), angle = 2.39996 * float(i) + 0.3;
    return vec3(cos(angle), 0.0, sin(angle)) * sqrt(1.0 - y * y) + vec3(0.0, y, 0.0);
}

// Returns 1 if a ray from a cell's centre leaves the grid, and 0 if it meets a wall.
float escapes(ivec3 cell, vec3 direction) {
    vec3 stride = 1.0 / abs(direction), next = 0.5 * stride; // These are distances along the ray: between cells, and to the next cell.
    while (isCell(cell)) {
        int axis = next.x < min(next.y, next.z) ? 0 : next.y < next.z ? 1 : 2;
        ivec3 along = ivec3(equal(ivec3(axis), ivec3(0, 1, 2))), neighbor = cell + along * ivec3(sign(direction));
        if (crossings(min(cell, neighbor), axis) != 0) {
            // A wall fades out at the edge of the grid, so that nothing jumps when the grid moves on.
            vec3 cellsToEdge = vec3(CELLS) / 2.0 - 1.0 - abs(vec3(cell + neighbor) / 2.0 - toGrid(gi.center.xyz));
            return 1.0 - clamp(min(cellsToEdge.x, min(cellsToEdge.y, cellsToEdge.z)), 0.0, 1.0);
        }
        cell = neighbor;
        next += stride * vec3(along);
    }
    return 1.0;
}

void main() {
    ivec3 cell = ivec3(gl_GlobalInvocationID);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < RAYS && gi.center.w > 0.0; i++) {
        vec3 direction = rayDirection(i);
        sum += vec4(2.0 * direction, 1.0) * escapes(cell, direction); // The 2 makes an open floor see all of its sky.
    }
    imageStore(outVisibility, cell, sum / float(RAYS));
}
#else
void main() {} // Without the grid there are no walls to find.
#endif
