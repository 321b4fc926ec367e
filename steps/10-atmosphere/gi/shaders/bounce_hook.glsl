// This file fills the renderer's Bounce slot, by reading the light propagation volume.

#include "lpv_walls.glsl"

#define LIGHT_PROPAGATION_VOLUME // This tells the shaders of later lessons that they can use the grid.

layout(set = 2, binding = 41) uniform sampler3D bouncedMap;

// Returns the sunlight that reaches a surface after it has bounced off other surfaces.
vec3 bounce(vec3 position, vec3 normal) {
    float strength = gi.center.w > 0.0 ? gi.center.w * edgeFade(position) : 0.0;
    if (strength == 0.0) {
        return vec3(0.0);
    }
    vec3 at = inFrontOf(position, normal) + 0.5; // In an image, the texels' centres are at halves.
    vec3 irradiance;
    for (int color = 0; color < 3; color++) {
        vec4 light = textureLod(bouncedMap, (at + vec3(color * CELLS.x, 0, 0)) / vec3(textureSize(bouncedMap, 0)), 0.0);
        // This is the intensity times Lambert's cosine, integrated over the directions that hit the surface's front.
        irradiance[color] = max(light.w / 4.0 - dot(light.xyz, normal) / 3.0, 0.0);
    }
    return irradiance * strength;
}
