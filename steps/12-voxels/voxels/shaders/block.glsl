// What a block looks like. Faces and sprites share it, so that one can take the other's place.

#include "camera.glsl"
#include "chunks.glsl"
#include "fog_hook.glsl"
#include "surface_type.glsl"

const float TILE = 32.0, LAST_LEVEL = 5.0; // there a tile is one texel. Any further, and tiles would mix

struct Block {
    uint top, side, bottom; // tiles
    float emission;
};

layout(set = 1, binding = 0) uniform sampler2D atlas;
layout(std430, set = 1, binding = 1) readonly buffer Blocks { Block blocks[]; };

// The sky without its sun and clouds, by the height of a direction.
vec3 skyColor(float up) {
    float below = landscape.horizon.w * smoothstep(0.0, 0.25, -up);
    return mix(landscape.zenith.rgb, landscape.horizon.rgb, exp(-5.5 * max(up, 0.0))) * (1.0 - 0.65 * below);
}

// What would be seen behind a point if the land ended there: the sky, through the fog as far as the far plane.
vec3 behind(vec3 offset) {
    vec3 direction = normalize(offset);
    float farPlane = camera.projection[3][2] / camera.projection[2][2] / -(mat3(camera.view) * direction).z;
    float through = transmittance(direction, farPlane) / max(transmittance(direction, length(offset)), 1e-6);
    return mix(daylightInFog(direction, 1.0), skyColor(direction.y), min(through, 1.0));
}

// The air thickens towards the view distance, so that the land has no edge.
float hazeAt(vec3 offset) { return smoothstep(0.8, 1.0, length(offset.xz) / landscape.far); }

Surface blockSurface(uint id, uint side, vec3 offset, vec3 local, float cornerOcclusion, vec3 debugTint) {
    Block block = blocks[id];
    uint axis = side / 2, tile = side == 3 ? block.top : side == 2 ? block.bottom : block.side;
    vec3 normal = vec3(equal(uvec3(axis), uvec3(0, 1, 2))) * (side % 2 == 1 ? 1.0 : -1.0);
    vec2 uv = axis == 1 ? local.xz : vec2(axis == 0 ? -local.z * normal.x : local.x * normal.z, -local.y);

    // The uv jumps at each block, which would fool the hardware's choice of mip level. So we work it out.
    float distance = length(offset), slant = abs(offset[axis]) / distance;
    float level = log2(TILE * distance * landscape.pixel.y / abs(camera.projection[1][1]) * inversesqrt(max(slant, 1e-4)));
    uint across = uint(textureSize(atlas, 0).x / TILE);
    vec2 inTile = clamp(fract(uv), 0.5 / TILE, 1.0 - 0.5 / TILE);
    vec4 color = textureLod(atlas, (vec2(tile % across, tile / across) + inTile) / across, min(level, LAST_LEVEL));

    color.rgb *= 1.0 - 0.2 * cornerOcclusion * (1.0 - smoothstep(0.4, 1.0, distance / landscape.near)); // sprites have none, so fade it out
    color.rgb = landscape.tint != 0 ? 0.6 * debugTint : color.rgb;
    float blue = 1.0 - exp(-distance / 2000.0), haze = hazeAt(offset), clear = (1.0 - blue) * (1.0 - haze);
    vec3 air = skyColor(0.24) * blue * (1.0 - haze) + (haze > 0.0 ? behind(offset) * haze : vec3(0.0));
    vec3 glow = block.emission + 0.3 * skyColor(0.3); // the second stands in for the light that the land would bounce
    return Surface(camera.position.xyz + offset, normal, color.rgb * clear, vec3(0.0), 1.0, color.rgb * glow * clear + air, color.a);
}
