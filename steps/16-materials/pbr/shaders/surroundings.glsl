// The light that comes to a point from all round: from the environment where that is in sight, and from the walls elsewhere.

#include "bounce_hook.glsl"
#include "camera.glsl"
#include "daylight.glsl"
#include "environment.glsl"

layout(set = 2, binding = 73) uniform samplerCube prefiltered;
layout(set = 2, binding = 74) uniform sampler3D skyVisibilityMap;

const float WALL_ALBEDO = 0.4; // What hides the sky is taken to reflect this fraction of the skylight that reaches it.

// Returns what sky_visibility.comp has found for a surface. Outside its grid, the whole sky is in sight.
vec4 skyVisibilityAt(vec3 position, vec3 normal) {
    const vec4 open = vec4(0.0, 0.0, 0.0, 1.0);
#ifdef LIGHT_PROPAGATION_VOLUME
    float fade = gi.center.w > 0.0 ? edgeFade(position) : 0.0;
    if (fade > 0.0) {
        // In the very corner of a room, the grid cannot tell which side of a wall a point is on. So move towards the eye.
        vec3 toEye = camera.position.xyz - position;
        vec3 at = inFrontOf(position + toEye * min(0.4 * gi.corner.w / length(toEye), 1.0), normal);
        return mix(open, textureLod(skyVisibilityMap, (at + 0.5) / vec3(CELLS), 0.0), fade);
    }
#endif
    return open;
}

// Returns the fraction of a surface's hemisphere in which the sky is in sight.
float skyAbove(vec4 skyVisibility, vec3 normal) { return clamp(skyVisibility.w + dot(skyVisibility.xyz, normal), 0.0, 1.0); }

// Returns the fraction of a reflection in which the sky is in sight. The 1.5 undoes the 2/3 that was stored for a hemisphere.
// The grid is too coarse to tell a low reflection from the surface itself, so the lobe is tilted halfway to the normal.
float skyAlong(vec4 skyVisibility, vec3 reflected, vec3 normal) {
    return skyAbove(skyVisibility, 1.5 * normalize(reflected + 1.001 * normal)); // The two may be opposite, and must not cancel.
}

// Returns the environment round a direction, blurred for some roughness, where the fraction inSight of it can be seen.
vec3 environmentLight(vec3 direction, float roughness, float inSight, vec4 skyVisibility) {
    vec3 offWalls = WALL_ALBEDO * daylight.sky.rgb * skyVisibility.w;
    return mix(offWalls, textureLod(prefiltered, direction, levelOfRoughness(roughness)).rgb * environment.scale, inSight);
}

// The environment replaces the lights' ambient terms. They remain where it is hidden, and they top up a backdrop that is darker.
vec3 ambientLight(vec3 ambient, float inSight) {
    return mix(ambient, max(ambient - daylight.sky.rgb, 0.0) * environment.keepsAmbient, inSight);
}
