#version 450
// Draws the sides that face a light into its shadow view. A near word is one quad, and a far word is three, one for each axis.

#include "voxel.glsl"
#include "culling.glsl"

void main() {
    uint quad = gl_VertexIndex / 4;
    bool far = landscape.layer == POINTS;
    Voxel v = voxelAt(far ? quad / 3 : quad);
    uint axis = far ? quad % 3 : (v.detail & 7) / 2;

    vec4 light = views[landscape.view].light;
    float toLight = light[axis] - light.w * (v.corner[axis] + v.size / 2.0);
    uint litSide = 2 * axis + uint(toLight > 0.0);
    bool facesLight = abs(toLight) >= light.w * v.size / 2.0; // A lamp that is level with the voxel sees neither side.
    bool exposed = far ? ((v.detail >> litSide) & 1) != 0 : (v.detail & 7) == litSide;
    vec3 position = v.corner + v.size * cubeCorner(litSide);
    gl_Position = v.block != 0 && exposed && facesLight ? views[landscape.view].toClip * vec4(position, 1.0) : NOWHERE;
}
