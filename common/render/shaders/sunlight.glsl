// This file uses the cascaded shadow map to find how much sunlight reaches a point.

#include "cascades.glsl"

layout(set = 2, binding = 0) uniform sampler2DArrayShadow shadowMap;

// Percentage-closer filtering (PCF): averaging depths would be meaningless, so compare with each
// texel and average the results. Each call of texture() compares and blends four texels in hardware.
float sampleCascade(uint cascade, vec3 position, vec3 normal) {
    float texel = shadows.texels[cascade];
    vec3 lifted = position + normal * texel * shadows.normalOffset;
    vec3 clip = (shadows.matrices[cascade] * vec4(lifted, 1.0)).xyz;
    if (max(abs(clip.x), abs(clip.y)) > 1.0) { // A point is outside its cascade only while the cascades are frozen.
        return 1.0;
    }
    vec2 spacing = 1.0 / vec2(textureSize(shadowMap, 0).xy);
    vec2 corner = clip.xy * 0.5 + 0.5 - spacing * 0.5 * float(shadows.filterSize - 1);
    float lit = 0.0;
    for (uint y = 0; y < shadows.filterSize; y++) {
        for (uint x = 0; x < shadows.filterSize; x++) {
            lit += texture(shadowMap, vec4(corner + vec2(x, y) * spacing, cascade, max(clip.z, 0.0)));
        }
    }
    return lit / float(shadows.filterSize * shadows.filterSize);
}

// Returns the cascade that contains a point, or shadows.count if none does.
// fade goes from 0 to 1 as the point blends into the next cascade.
uint cascadeAt(vec3 position, out float fade) {
    float depth = dot(shadows.depthPlane, vec4(position, 1.0));
    for (uint i = 0; i < shadows.count; i++) {
        if (depth < shadows.ends[i]) {
            fade = smoothstep(1.0 - shadows.blendFraction, 1.0, depth / shadows.ends[i]);
            return i;
        }
    }
    fade = 0.0;
    return shadows.count;
}

// Returns the fraction of sunlight at a point: 0 in shadow, and 1 in full sun.
float sunlight(vec3 position, vec3 normal) {
    float fade;
    uint cascade = cascadeAt(position, fade);
    if (cascade == shadows.count) {
        return 1.0;
    }
    float next = fade > 0.0 && cascade + 1 < shadows.count ? sampleCascade(cascade + 1, position, normal) : 1.0;
    return mix(sampleCascade(cascade, position, normal), next, fade);
}

// Returns red, green, blue or yellow for a point's cascade in the debug view, and otherwise white.
vec3 cascadeTint(vec3 position) {
    const vec3 colors[] = { vec3(1.0, 0.2, 0.2), vec3(0.2, 1.0, 0.2), vec3(0.2, 0.4, 1.0), vec3(1.0, 1.0, 0.2) };
    float fade;
    uint cascade = cascadeAt(position, fade);
    if (shadows.tint == 0 || cascade == shadows.count) {
        return vec3(1.0);
    }
    return mix(colors[cascade], cascade + 1 < shadows.count ? colors[cascade + 1] : vec3(1.0), fade);
}
