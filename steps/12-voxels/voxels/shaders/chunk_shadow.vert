#version 450
// The faces that the sun sees. A far voxel has up to three, which cost less to draw than its sprite would to trace.

#include "cascades.glsl"
#include "voxel.glsl"

void main() {
    mat4 toClip = shadows.matrices[landscape.view];
    uint quad = gl_VertexIndex / 4;
    bool far = landscape.layer == POINTS;
    Voxel v = voxelAt(far ? quad / 3 : quad);
    uint axis = far ? quad % 3 : (v.detail & 7) / 2;
    uint side = 2 * axis + uint(dot(unit(axis), vec3(toClip[0].z, toClip[1].z, toClip[2].z)) > 0.0); // depth grows towards the sun
    bool open = v.block != 0 && (far ? (v.detail >> side & 1) != 0 : (v.detail & 7) == side);
    gl_Position = open ? toClip * vec4(v.corner + v.size * inCube(side), 1.0) : NOWHERE;
}
