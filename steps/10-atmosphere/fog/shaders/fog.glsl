// Air that scatters light. The type uniform in fog.go is the block's other half.

#include "camera.glsl"
#include "daylight.glsl"

layout(std140, set = 0, binding = 6) uniform Fog {
    float density, base, thickness, anisotropy, glow, samples;
} fog;

// The depth of the volume in metres. Slice i of n ends at FOG_REACH * (i / n)², so near slices are thinner.
const float FOG_REACH = 150.0;

// The integral of the relative density from the fog's base up to height y, in metres.
float airBelow(float y) { return y < fog.base ? y - fog.base : fog.thickness * (1.0 - exp((fog.base - y) / fog.thickness)); }

// The fraction of light that comes through so many metres to the eye, by the law of Beer and Lambert.
float transmittance(vec3 direction, float distance) {
    float eye = camera.position.y, rise = direction.y * distance;
    bool level = abs(rise) < 0.01 * fog.thickness; // where the difference below would be mostly rounding
    float meanDensity = level ? exp(min(fog.base - eye - rise / 2.0, 0.0) / fog.thickness) : (airBelow(eye + rise) - airBelow(eye)) / rise;
    return exp(-fog.density * meanDensity * distance);
}

// The Henyey-Greenstein phase function: how much light scatters through an angle, relative to the average.
// The quarter is for our units, in which a white wall gives back all of a light, and not 1/π of it.
float scattered(float cosine) {
    float g = fog.anisotropy;
    return 0.25 * (1.0 - g * g) / pow(1.0 + g * g - 2.0 * g * cosine, 1.5);
}

vec3 daylightInFog(vec3 direction, float sun) {
    return daylight.sky.rgb + sun * daylight.sun.rgb * scattered(dot(direction, daylight.toSun.xyz));
}
