// The grid of a light propagation volume. The type uniform in grid.go is the block's other half.
//
// For each colour, a cell holds the first two bands of spherical harmonics of the light that passes
// through it. Scaled as here, w is the amount of light, and xyz is the sum of its directions of travel.

const ivec3 CELLS = ivec3(32, 16, 32);
const float FIXED_POINT = 65536.0; // light is injected in whole numbers, which can be added atomically

layout(std140, set = 0, binding = 5) uniform GI {
    mat4 matrices[4];
    mat4 sunToWorld;
    vec4 corner; // w: a cell's size
    vec4 center; // w: strength
    vec4 sunlight;
    vec4 toSun;
    uint firstView; // the index of the first of our four cull views
} gi;

// In cells, with whole numbers at their centres.
vec3 inGrid(vec3 position) { return (position - gi.corner.xyz) / gi.corner.w - 0.5; }

bool isCell(ivec3 cell) { return cell == clamp(cell, ivec3(0), CELLS - 1); }

// There are three numbers for each cell: one for each colour, or for each axis.
int indexOf(ivec3 cell, int which) { return ((cell.z * CELLS.y + cell.y) * CELLS.x + cell.x) * 3 + which; }
