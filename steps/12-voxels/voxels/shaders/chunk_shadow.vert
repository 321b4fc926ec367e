#version 450
// Draws the sides that face the sun into a cascade. A near word is one quad, and a far word is three, one for each axis.

#include "cascades.glsl"
#include "voxel.glsl"

void main() {
    mat4 toClip = shadows.matrices[landscape.view];
    vec3 toSun = vec3(toClip[0].z, toClip[1].z, toClip[2].z); // Depth is reversed, so it grows towards the sun.
    uint quad = gl_VertexIndex / 4;
    bool far = landscape.layer == POINTS;
    Voxel v = voxelAt(far ? quad / 3 : quad);
    uint axis = far ? quad % 3 : (v.detail & 7) / 2;
    uint sunnySide = 2 * axis + uint(dot(axisVector(axis), toSun) > 0.0);
    bool exposed = far ? ((v.detail >> sunnySide) & 1) != 0 : (v.detail & 7) == sunnySide;
    gl_Position = v.block != 0 && exposed ? toClip * vec4(v.corner + v.size * cubeCorner(sunnySide), 1.0) : NOWHERE;
}
