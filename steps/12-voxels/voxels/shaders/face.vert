#version 450
// Makes four vertices of each word: one face of a voxel.

#include "camera.glsl"
#include "voxel.glsl"

layout(location = 0) out vec3 offset;   // from the eye
layout(location = 1) out vec4 local;    // blocks from the voxel's corner; w is the corner occlusion, from 0 to 3
layout(location = 2) flat out uvec2 face; // its block and side

void main() {
    Voxel v = voxelAt(gl_VertexIndex / 4);
    uint side = v.detail & 7, corner = cornerOf(side).x + 2 * cornerOf(side).y;
    local = vec4(inCube(side) * v.size, v.detail >> 3 + 2 * corner & 3);
    face = uvec2(v.block, side);
    offset = (v.corner + local.xyz) - camera.position.xyz;
    gl_Position = v.block == 0 ? NOWHERE : camera.projection * vec4(mat3(camera.view) * offset, 1.0);
}
