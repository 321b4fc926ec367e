// This file fills the renderer's Fog slot, by reading the volume that fog_scatter.comp has written.

#include "fog.glsl"

layout(set = 2, binding = 48) uniform sampler3D fogVolume;

// Returns the colour that reaches the eye from a surface of this colour at this position.
// Transmittance comes from the formula. Only the colour of the air is looked up in the volume.
vec3 fogged(vec3 color, vec3 position) {
    if (fog.density == 0.0) {
        return color;
    }
    vec3 offset = position - camera.position.xyz, direction = normalize(offset);
    vec4 clip = camera.worldToClip * vec4(position, 1.0);
    float inVolume = min(length(offset), FOG_RANGE); // This many metres of the ray lie inside the volume.
    float w = sqrt(inVolume / FOG_RANGE) - 0.5 / float(textureSize(fogVolume, 0).z);
    vec3 nearAir = textureLod(fogVolume, vec3(clip.xy / clip.w * 0.5 + 0.5, w), 0.0).rgb;
    vec3 farAir = daylightInFog(direction, 1.0);
    float throughVolume = transmittance(direction, inVolume), throughAll = transmittance(direction, length(offset));
    return color * throughAll + nearAir * (1.0 - throughVolume) + farAir * max(throughVolume - throughAll, 0.0);
}
