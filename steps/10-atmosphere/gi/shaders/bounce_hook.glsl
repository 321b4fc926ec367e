// Fills the renderer's Bounce slot, by reading the light propagation volume.

#include "lpv_walls.glsl"

layout(set = 2, binding = 41) uniform sampler3D bouncedMap;

// The sunlight that reaches a surface by way of others.
vec3 bounce(vec3 position, vec3 normal) {
    float strength = gi.center.w > 0.0 ? gi.center.w * edgeFade(position) : 0.0;
    if (strength == 0.0) {
        return vec3(0.0);
    }
    vec3 at = inFrontOf(position, normal) + 0.5, arriving;
    for (int color = 0; color < 3; color++) {
        vec4 light = textureLod(bouncedMap, (at + vec3(color * CELLS.x, 0, 0)) / vec3(textureSize(bouncedMap, 0)), 0.0);
        // The intensity times Lambert's cosine, summed over the half of all directions that hit the surface.
        arriving[color] = max(light.w / 4.0 - dot(light.xyz, normal) / 3.0, 0.0);
    }
    return arriving * strength;
}
