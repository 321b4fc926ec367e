#version 450
// Makes a rectangle on the screen that covers a far voxel, at the depth of its nearest corner.

#include "camera.glsl"
#include "voxel.glsl"

layout(location = 0) flat out vec4 low;    // its corner, from the eye; w is its size
layout(location = 1) flat out vec4 facing; // along each axis, the normal of the open side that we see, or 0; w is the block

void main() {
    Voxel v = voxelAt(gl_VertexIndex / 4);
    low = vec4(v.corner - camera.position.xyz, v.size);
    uvec3 open = uvec3(v.detail) >> uvec3(0, 2, 4);
    facing = vec4(vec3(open >> 1 & 1) * vec3(lessThan(low.xyz + v.size, vec3(0.0))) - vec3(open & 1) * vec3(greaterThan(low.xyz, vec3(0.0))), v.block);

    // Most voxels show just one side, and a box round that alone covers far fewer pixels.
    float shown = dot(facing.xyz, facing.xyz);
    vec3 only = shown == 1.0 ? facing.xyz : vec3(0.0), reach = 0.5 * v.size * (1.0 - abs(only));
    vec3 center = low.xyz + 0.5 * v.size * (1.0 + only);

    // Project the centre, then bound how far from it a corner can land. An offset d from the centre moves x / w by
    // dot(rows[0] - middle.x * rows[2], d) over the corner's own w, which is at least nearest. Likewise for y.
    mat3 rows = transpose(mat3(camera.worldToClip[0].xyw, camera.worldToClip[1].xyw, camera.worldToClip[2].xyw));
    vec3 clip = center * rows;
    vec2 middle = clip.xy / clip.z;
    float nearest = clip.z - dot(abs(rows[2]), reach);
    vec2 spread = vec2(dot(abs(rows[0] - middle.x * rows[2]), reach), dot(abs(rows[1] - middle.y * rows[2]), reach)) / nearest;
    vec2 corner = middle + (spread + 0.05 * landscape.pixel) * (2.0 * cornerOf(0) - 1.0);
    gl_Position = shown == 0.0 || nearest <= 0.0 ? NOWHERE : vec4(corner, depthOf(nearest * 0.999), 1.0);
}
