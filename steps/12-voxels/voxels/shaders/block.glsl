// The surface of a block. Faces and sprites share this code, so that they look the same.

#include "camera.glsl"
#include "chunks.glsl"
#include "fog_hook.glsl"
#include "surface_type.glsl"

const float TILE = 32.0;      // The width of a tile, in texels.
const float LAST_LEVEL = 5.0; // At this mip level a tile is one texel. Later levels mix tiles.

struct Block {
    uint top, side, bottom; // These are numbers of tiles in the atlas.
    float emission;
};

layout(set = 1, binding = 0) uniform sampler2D atlas;
layout(std430, set = 1, binding = 1) readonly buffer Blocks { Block blocks[]; };

// Returns a tile's colour at a point on a side. Both offset and local are that point: from the camera, and from the voxel's corner.
vec4 sampleTile(uint tile, uint axis, vec3 normal, vec3 offset, vec3 local) {
    vec2 uv = axis == 1 ? local.xz : vec2(axis == 0 ? -local.z * normal.x : local.x * normal.z, -local.y);
    vec2 inTile = clamp(fract(uv), 0.5 / TILE, 1.0 - 0.5 / TILE);
    uint tilesPerRow = uint(textureSize(atlas, 0).x / TILE);
    vec2 inAtlas = (vec2(tile % tilesPerRow, tile / tilesPerRow) + inTile) / tilesPerRow;

    // The coordinates jump at the edge of each block, which would mislead the hardware's choice of mip level.
    float distance = length(offset), cosine = abs(offset[axis]) / distance;
    float metresPerPixel = distance * landscape.pixelSize.y / abs(camera.projection[1][1]);
    float level = log2(TILE * metresPerPixel * inversesqrt(max(cosine, 1e-4)));
    return textureLod(atlas, inAtlas, min(level, LAST_LEVEL));
}

// Returns the sky's colour, without the sun and clouds, in a direction whose y is up.
vec3 skyColor(float up) {
    float below = landscape.horizon.w * smoothstep(0.0, 0.25, -up);
    return mix(landscape.zenith.rgb, landscape.horizon.rgb, exp(-5.5 * max(up, 0.0))) * (1.0 - 0.65 * below);
}

// Returns what would be seen behind a point if the land ended there: the sky, through the fog between the point and the far plane.
vec3 backgroundAt(vec3 offset) {
    vec3 direction = normalize(offset);
    float toFarPlane = camera.projection[3][2] / camera.projection[2][2] / -(mat3(camera.view) * direction).z;
    float through = transmittance(direction, toFarPlane) / max(transmittance(direction, length(offset)), 1e-6);
    return mix(daylightInFog(direction, 1.0), skyColor(direction.y), min(through, 1.0));
}

// The haze rises from 0 to 1 over the last fifth of the view distance, so that the land has no visible edge.
float hazeAt(vec3 offset) { return smoothstep(0.8, 1.0, length(offset.xz) / landscape.far); }

// Returns the surface at a point on one side of a block, as it is seen through the air.
Surface blockSurface(uint id, uint side, vec3 offset, vec3 local, float cornerOcclusion, vec3 debugTint) {
    Block block = blocks[id];
    uint axis = side / 2, tile = side == 3 ? block.top : side == 2 ? block.bottom : block.side;
    vec3 normal = vec3(equal(uvec3(axis), uvec3(0, 1, 2))) * (side % 2 == 1 ? 1.0 : -1.0);
    vec4 color = sampleTile(tile, axis, normal, offset, local);

    // Sprites have no corner occlusion, so it fades out before they begin.
    float distance = length(offset);
    color.rgb *= 1.0 - 0.2 * cornerOcclusion * (1.0 - smoothstep(0.4, 1.0, distance / landscape.near));
    color.rgb = landscape.debugTint != 0 ? 0.6 * debugTint : color.rgb;

    // The air and the haze dim the surface, and add their own light as emission.
    float aerial = 1.0 - exp(-distance / 2000.0), haze = hazeAt(offset), visibility = (1.0 - aerial) * (1.0 - haze);
    vec3 airLight = skyColor(0.24) * aerial * (1.0 - haze) + (haze > 0.0 ? backgroundAt(offset) * haze : vec3(0.0));
    vec3 glow = block.emission + 0.3 * skyColor(0.3); // The second term stands in for light that bounces off the land.
    return Surface(camera.position.xyz + offset, normal, color.rgb * visibility, vec3(0.0), 1.0, color.rgb * glow * visibility + airLight, color.a);
}
