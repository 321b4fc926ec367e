#version 450
// Draws glass, and any other layered material that is blended, in the forward pass.

#define CUT_OUT (material.alphaMode == MASK_MODE)
#include "fog_hook.glsl"
#include "layers_light.glsl"
#include "refraction.glsl"

layout(location = 6) in float scale;

// With dual-source blending, the picture so far is multiplied by outKept, and then outColor is added.
layout(location = 0, index = 0) out vec4 outColor;
layout(location = 0, index = 1) out vec4 outKept;

void main() {
    Factors f = readLayers();
    Surface s = layers.base.surface;
    float metres = f.thickness * scale, spread = spreadOf(s.roughness, f.ior);
    vec3 transmitted = layers.transmitted * volumeTransmittance(metres);

    // Blending can tint the picture but cannot shift it. Where that is enough it is better,
    // because the picture also holds the glass and the blended objects that the copy lacks.
    vec3 blended = transmitted * straightness(s.position, metres, f.ior, spread);
    blended *= step(0.05, peak(blended)); // What is almost opaque counts as solid, and writes depth.
    if (ONLY_SOLID_PARTS && peak(blended) > 0.0) {
        discard;
    }
    vec3 color = fogged(lightLayers(1.0), s.position);
    if (peak(transmitted - blended) > 0.0) {
        color += (transmitted - blended) * refractedBackground(s.position, s.normal, layers.base.toEye, metres, f.ior, spread);
    }
    color -= transmitted * fogged(vec3(0.0), s.position); // The background already includes the fog in front of the glass.

    float coverage = material.alphaMode == BLEND_MODE ? s.alpha : 1.0;
    outColor = vec4(color * coverage, coverage);
    outKept = vec4(mix(vec3(1.0), blended, coverage), 0.0);
}
