#version 450
// Makes a rectangle on the screen that covers a far voxel, at the depth of the voxel's nearest corner.

#include "camera.glsl"
#include "voxel.glsl"

layout(location = 0) flat out vec4 cube;   // The lowest corner, relative to the camera. w is the cube's size.
layout(location = 1) flat out vec4 facing; // For each axis, the normal of the side that we see: -1, 1, or 0 for none. w is the block.

void main() {
    Voxel v = voxelAt(gl_VertexIndex / 4);
    cube = vec4(v.corner - camera.position.xyz, v.size);

    // We see a side if it is exposed and the camera, which is at the origin, is outside the side's plane.
    uvec3 exposed = uvec3(v.detail) >> uvec3(0, 2, 4);
    vec3 seesNegative = vec3(exposed & 1) * vec3(greaterThan(cube.xyz, vec3(0.0)));
    vec3 seesPositive = vec3((exposed >> 1) & 1) * vec3(lessThan(cube.xyz + v.size, vec3(0.0)));
    facing = vec4(seesPositive - seesNegative, v.block);

    // Most voxels show just one side, and a flat box round that side covers far fewer pixels than the cube.
    float sidesSeen = dot(facing.xyz, facing.xyz);
    vec3 onlySide = sidesSeen == 1.0 ? facing.xyz : vec3(0.0);
    vec3 center = cube.xyz + 0.5 * v.size * (1.0 + onlySide), halfSize = 0.5 * v.size * (1.0 - abs(onlySide));

    // The dot products of an offset from the camera with these three rows are its clip x, y and w.
    mat3 rows = transpose(mat3(camera.worldToClip[0].xyw, camera.worldToClip[1].xyw, camera.worldToClip[2].xyw));
    vec3 clip = center * rows;
    vec2 middle = clip.xy / clip.z;

    // No corner of the box has a smaller w than nearest, or lands further from the middle than spread.
    float nearest = clip.z - dot(abs(rows[2]), halfSize);
    vec3 alongX = rows[0] - middle.x * rows[2], alongY = rows[1] - middle.y * rows[2];
    vec2 spread = vec2(dot(abs(alongX), halfSize), dot(abs(alongY), halfSize)) / nearest;

    vec2 corner = middle + (spread + 0.05 * landscape.pixelSize) * (2.0 * quadCorner(0) - 1.0);
    gl_Position = sidesSeen == 0.0 || nearest <= 0.0 ? NOWHERE : vec4(corner, depthOf(nearest * 0.999), 1.0);
}
