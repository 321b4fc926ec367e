#version 450
// Turns each word into the four vertices of one face.

#include "camera.glsl"
#include "voxel.glsl"

layout(location = 0) out vec3 offset;     // The position, relative to the camera.
layout(location = 1) out vec4 local;      // The position, relative to the voxel's corner. w is the corner's occlusion, from 0 to 3.
layout(location = 2) flat out uvec2 face; // The block and the side.

void main() {
    Voxel v = voxelAt(gl_VertexIndex / 4);
    uint side = v.detail & 7, corner = quadCorner(side).x + 2 * quadCorner(side).y;
    uint occlusion = (v.detail >> (3 + 2 * corner)) & 3;
    local = vec4(cubeCorner(side) * v.size, occlusion);
    face = uvec2(v.block, side);
    offset = (v.corner + local.xyz) - camera.position.xyz;
    gl_Position = v.block == 0 ? NOWHERE : camera.projection * vec4(mat3(camera.view) * offset, 1.0);
}
