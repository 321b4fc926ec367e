// Screen-space refraction: glass shows a copy of the picture that was drawn before it, shifted and blurred.

#include "camera.glsl"
#include "material.glsl"

layout(set = 2, binding = 16) uniform sampler2D background; // Alpha holds the depth.

// Returns what is left of white light after some metres in the material's volume, by the Beer-Lambert law.
vec3 volumeTransmittance(float metres) {
    float distance = material.factors.attenuationDistance;
    return distance > 0.0 ? pow(max(material.factors.attenuationColor, 1e-10), vec3(metres / distance)) : vec3(1.0);
}

vec2 screenPointOf(vec3 position) {
    vec4 clip = camera.worldToClip * vec4(position, 1.0);
    return clip.xy / max(clip.w, 1e-6) * 0.5 + 0.5;
}

// A microfacet that is tilted by a small angle turns a ray by ior - 1 times that angle. This returns the rays' spread, in radians.
float spreadOf(float roughness, float ior) { return roughness * roughness * min(ior - 1.0, 1.0); }

// Returns 1 for glass that is so thin and smooth that it moves the picture by only a few pixels, and 0 for other glass.
float straightness(vec3 position, float metres, float ior, float spread) {
    float shift = metres * (1.0 - 1.0 / ior) / distance(position, camera.position.xyz); // in radians, at most
    return 1.0 - smoothstep(0.003, 0.006, shift + spread);
}

// Returns what is seen through some metres of glass. The ray bends by Snell's law where it enters, and we look up where it leaves.
vec3 refractedBackground(vec3 position, vec3 normal, vec3 toEye, float metres, float ior, float spread) {
    vec2 uv = screenPointOf(position + refract(-toEye, normal, 1.0 / ior) * metres);
    if (textureLod(background, uv, 0.0).a > gl_FragCoord.z) { // That pixel shows something in front of the glass.
        uv = screenPointOf(position);
    }
    // The rays spread only between the glass and the background. Depth is proportional to 1 / distance, so a ratio of depths gives that part.
    float widest = spread * abs(camera.projection[1][1]) * float(textureSize(background, 0).y) / 2.0; // in texels
    float depth = textureLod(background, uv, log2(max(widest, 1.0))).a;
    float width = widest * clamp(1.0 - depth / gl_FragCoord.z, 0.0, 1.0);
    return textureLod(background, uv, log2(max(width, 1.0))).rgb;
}
