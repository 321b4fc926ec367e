// What stands between cells. A link joins a cell's centre to the next along an axis, and has 32 bits:
// one for each part of its length, set if a surface crosses there. So no wall is too thin to be found.

#include "lpv.glsl"

layout(std430, set = 2, binding = 40) readonly buffer Walls { uint walls[]; };

uint crossings(ivec3 cell, int axis) { return isCell(cell) ? walls[indexOf(cell, axis)] : 0; }

// Where in the grid a surface gives and takes its light: half a cell in front of it, and
// pushed away from any wall near by, so that the cells on that wall's far side have no part in it.
vec3 inFrontOf(vec3 position, vec3 normal) {
    normal.y = max(normal.y, 0.1 * normal.y); // a full step downwards might end under the floor
    vec3 at = inGrid(position) + 0.5 * normal, fraction = fract(at), pushed;
    for (int axis = 0; axis < 3; axis++) {
        int u = (axis + 1) % 3, v = (axis + 2) % 3;
        uint behind = (1u << min(uint(fraction[axis] * 32.0), 31)) - 1;
        vec2 walled = vec2(0.0); // towards the lower cells, and the higher
        for (int link = 0; link < 4; link++) {
            ivec3 cell = ivec3(floor(at));
            cell[u] += link & 1;
            cell[v] += link >> 1;
            uint bits = crossings(cell, axis);
            float nearness = abs(1.0 - float(link & 1) - fraction[u]) * abs(1.0 - float(link >> 1) - fraction[v]);
            walled += nearness * vec2((bits & behind) != 0, (bits & ~behind) != 0);
        }
        vec2 weights = vec2(1.0 - fraction[axis], fraction[axis]) * max(1.0 - 2.0 * walled, 1e-4);
        pushed[axis] = weights.y / (weights.x + weights.y);
    }
    return floor(at) + pushed;
}

// From 1 in most of the grid to 0 before its edge. It follows the camera smoothly, and so hides the grid's jumps.
float edgeFade(vec3 position) {
    vec3 cellsLeft = vec3(CELLS) / 2.0 - 1.5 - abs(position - gi.center.xyz) / gi.corner.w;
    vec3 fade = smoothstep(vec3(0.0), vec3(CELLS) / 8.0, cellsLeft);
    return fade.x * fade.y * fade.z;
}
