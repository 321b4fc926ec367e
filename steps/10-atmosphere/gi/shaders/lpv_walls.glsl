// These functions keep light from leaking through walls, and hide the edge of the grid.

#include "lpv.glsl"

layout(std430, set = 2, binding = 40) readonly buffer Walls { uint walls[]; };

// Returns the 32 bits of the link from a cell to the next cell along an axis.
// Each bit stands for a part of the link's length, and is set if a surface crosses that part.
uint crossings(ivec3 cell, int axis) { return isCell(cell) ? walls[indexOf(cell, axis)] : 0; }

// Returns the grid coordinates at which a surface adds and reads light. The point is half a cell in front
// of the surface, and is then pushed away from nearby walls, so that the cells behind them get no weight.
vec3 inFrontOf(vec3 position, vec3 normal) {
    normal.y = max(normal.y, 0.1 * normal.y); // A full step downwards might end under the floor.
    vec3 at = toGrid(position) + 0.5 * normal;
    vec3 fraction = fract(at), pushed;
    for (int axis = 0; axis < 3; axis++) {
        int u = (axis + 1) % 3, v = (axis + 2) % 3;
        uint lowerBits = (1u << min(uint(fraction[axis] * 32.0), 31)) - 1; // These bits lie between the lower cell and the point.
        vec2 blocked = vec2(0.0); // x is for the four lower cells, and y is for the four higher cells.
        for (int link = 0; link < 4; link++) {
            ivec3 cell = ivec3(floor(at));
            cell[u] += link & 1;
            cell[v] += link >> 1;
            uint bits = crossings(cell, axis);
            float linkWeight = abs(1.0 - float(link & 1) - fraction[u]) * abs(1.0 - float(link >> 1) - fraction[v]);
            blocked += linkWeight * vec2((bits & lowerBits) != 0, (bits & ~lowerBits) != 0);
        }
        vec2 weights = vec2(1.0 - fraction[axis], fraction[axis]) * max(1.0 - 2.0 * blocked, 1e-4);
        pushed[axis] = weights.y / (weights.x + weights.y);
    }
    return floor(at) + pushed;
}

// Returns 1 in the middle of the grid, and falls to 0 before its edge.
// The fade follows the unsnapped centre, so it moves smoothly while the grid jumps.
float edgeFade(vec3 position) {
    vec3 cellsToEdge = vec3(CELLS) / 2.0 - 1.5 - abs(position - gi.center.xyz) / gi.corner.w;
    vec3 fade = smoothstep(vec3(0.0), vec3(CELLS) / 8.0, cellsToEdge);
    return fade.x * fade.y * fade.z;
}
