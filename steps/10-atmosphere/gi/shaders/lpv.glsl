// This file describes the grid of the light propagation volume.

const ivec3 CELLS = ivec3(32, 16, 32);
const float FIXED_POINT = 65536.0; // Injected light is multiplied by this and rounded, so that it can be added atomically.

// This block must match the type uniform in grid.go, which explains the fields.
layout(std140, set = 0, binding = 5) uniform GI {
    mat4 matrices[4];
    mat4 sunToWorld;
    vec4 corner; // w is the width of a cell.
    vec4 center; // w is the strength.
    vec4 sunlight;
    vec4 toSun;
    uint firstView;
} gi;

// Converts a world position to grid coordinates, in which the cells' centres are at whole numbers.
vec3 toGrid(vec3 position) { return (position - gi.corner.xyz) / gi.corner.w - 0.5; }

bool isCell(ivec3 cell) { return cell == clamp(cell, ivec3(0), CELLS - 1); }

// Returns an index into a buffer that has three entries for each cell: one for each colour, or one for each axis.
int indexOf(ivec3 cell, int entry) { return ((cell.z * CELLS.y + cell.y) * CELLS.x + cell.x) * 3 + entry; }
