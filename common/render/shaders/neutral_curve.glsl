// Khronos' PBR Neutral tone mapper, from the equations of its specification.
// Under even white light of strength 1, a non-metal keeps the colour that its artist gave it.

#include "color.glsl"

vec3 neutralCurve(vec3 light) {
    const float REFLECTED = 0.04;       // A non-metal reflects this much white, on top of its colour.
    const float KNEE = 0.8 - REFLECTED; // Brighter colours are compressed.
    const float BLEACHING = 0.15;       // This is how fast they then fade to white.

    // Take the reflection away. In the dark a parabola takes less, so that no channel falls below 0.
    float darkest = min(min(light.r, light.g), min(light.b, 2.0 * REFLECTED));
    vec3 color = light - darkest * (1.0 - darkest / (4.0 * REFLECTED));

    float brightest = peak(color);
    if (brightest <= KNEE) {
        return color;
    }
    float compressed = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (brightest + 1.0 - 2.0 * KNEE);
    float saturation = 1.0 / (BLEACHING * (brightest - compressed) + 1.0);
    return compressed * mix(vec3(1.0), color / brightest, saturation);
}
