// Fills the renderer's Fog slot, with fog.glsl's formulas and with what fog_scatter.comp has stored.

#include "fog.glsl"

layout(set = 2, binding = 48) uniform sampler3D fogVolume;

// The colour that reaches the eye from a position. Transmittance comes from
// the formula. Only the in-scattered colour is looked up in the volume.
vec3 fogged(vec3 color, vec3 position) {
    if (fog.density == 0.0) {
        return color;
    }
    vec3 offset = position - camera.position.xyz, direction = normalize(offset);
    vec4 clip = camera.worldToClip * vec4(position, 1.0);
    float near = min(length(offset), FOG_REACH), depth = sqrt(near / FOG_REACH) - 0.5 / float(textureSize(fogVolume, 0).z);
    vec3 air = textureLod(fogVolume, vec3(clip.xy / clip.w * 0.5 + 0.5, depth), 0.0).rgb;
    float throughNear = transmittance(direction, near), through = transmittance(direction, length(offset));
    return color * through + air * (1.0 - throughNear) + daylightInFog(direction, 1.0) * max(throughNear - through, 0.0);
}
