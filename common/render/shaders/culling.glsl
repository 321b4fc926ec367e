// This file declares the cull views, and the form of a draw command. The layouts must match culling.go and cullview.go.

const uint EARLY_VIEW = 4, LATE_VIEW = 5, PLANES = 12;
const int TILES = 32; // A cascade has this many tiles along each side.

// A lens says how large things appear in a view.
struct Lens {
    vec3 eye;
    float pixelsPerMetre; // In perspective, this holds at one metre from the eye. 0 asks for full detail.
    uint perspective;
};

struct View {
    vec4 planes[PLANES];
    Lens lens;
    mat2x4 toTiles;    // A point times this matrix is its tile. The matrix is zero if the view has no tiles.
    uint tiles[TILES]; // Each row has a bit for each tile that is to be drawn.

    // Only a view that draws a shadow has these.
    mat4 toClip;
    vec4 light;        // This is the light's position with a w of 1, or the direction towards it with a w of 0.
    float bulbRadius;
    float range;       // Unless this is 0, nothing that is further from the light can cast.
    uint unused0, unused1;

    uint filters;
    uint slot;         // The view has this part of each buffer that culling writes.
    uint firstGroup, groupCount;
};

struct DrawCommand {
    uint indexCount, instanceCount, firstIndex, vertexOffset, firstInstance;
};

layout(std430, set = 2, binding = 11) readonly buffer Culling {
    mat4 worldToClip;
    uint slotCount, drawCount, groupCount; // These are the sizes of a view's parts.
    uint occlusion;
    View views[];
};

// Returns whether a box covers any tile that a view is to draw.
bool touchesTiles(uint view, vec3 center, vec3 halfSize) {
    mat2x4 m = views[view].toTiles;
    if (m[0] == vec4(0.0)) {
        return true;
    }
    const float ROUNDING = 0.01;
    vec2 middle = vec4(center, 1.0) * m, extent = halfSize * mat2x3(abs(m[0].xyz), abs(m[1].xyz)) + ROUNDING;
    ivec2 first = ivec2(clamp(middle - extent, 0.0, TILES - 1.0)), last = ivec2(clamp(middle + extent, 0.0, TILES - 1.0));
    uint rows = 0;
    for (int y = first.y; y <= last.y; y++) {
        rows |= views[view].tiles[y];
    }
    return (rows & ((2u << last.x) - (1u << first.x))) != 0;
}

// Returns whether a box touches a view's volume. The box is outside if, for any plane, even
// the corner that lies farthest along the plane's normal is behind the plane.
bool touches(uint view, vec3 center, vec3 halfSize) {
    for (uint i = 0; i < PLANES; i++) {
        vec4 plane = views[view].planes[i];
        if (dot(plane.xyz, center) + plane.w + dot(abs(plane.xyz), halfSize) < 0.0) {
            return false;
        }
    }
    float range = views[view].range, toLight = length(max(abs(views[view].light.xyz - center) - halfSize, 0.0));
    return (range == 0.0 || toLight <= range) && touchesTiles(view, center, halfSize);
}
