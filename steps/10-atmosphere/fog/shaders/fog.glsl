// This file holds the formulas for air that scatters light.

#include "camera.glsl"
#include "daylight.glsl"

// This block must match the type uniform in fog.go.
layout(std140, set = 0, binding = 6) uniform Fog {
    float density, base, thickness, anisotropy, glow, samples;
} fog;

// The volume reaches this many metres from the eye. The first i of its n slices end at FOG_RANGE * (i / n)².
const float FOG_RANGE = 150.0;

// Returns the integral of the relative density, from the fog's base up to the height y.
float densityIntegral(float y) {
    return y < fog.base ? y - fog.base : fog.thickness * (1.0 - exp((fog.base - y) / fog.thickness));
}

// Returns the fraction of light that reaches the eye from a distance along a ray, by the Beer-Lambert law.
float transmittance(vec3 direction, float distance) {
    float eye = camera.position.y, rise = direction.y * distance;
    bool horizontal = abs(rise) < 0.01 * fog.thickness; // Dividing by so small a rise would magnify rounding errors.
    float meanDensity = horizontal ? exp(min(fog.base - eye - rise / 2.0, 0.0) / fog.thickness)
                                   : (densityIntegral(eye + rise) - densityIntegral(eye)) / rise;
    return exp(-fog.density * meanDensity * distance);
}

// The Henyey-Greenstein phase function says how much light is scattered through the angle with this cosine.
// Its usual factor 1/(4π) is 1/4 here, because the engine's lighting leaves out a division by π everywhere.
float phaseFunction(float cosine) {
    float g = fog.anisotropy;
    return 0.25 * (1.0 - g * g) / pow(1.0 + g * g - 2.0 * g * cosine, 1.5);
}

// Returns the skylight and sunlight that the air scatters towards the eye. sunVisibility is 0 in shadow.
vec3 daylightInFog(vec3 direction, float sunVisibility) {
    return daylight.sky.rgb + sunVisibility * daylight.sun.rgb * phaseFunction(dot(direction, daylight.toSun.xyz));
}
