// This file fills the renderer's Lamp shadow slot. Shading calls it for each light that reaches a point.

#include "lamp_shadows.glsl"

layout(set = 2, binding = 81) uniform sampler2DShadow lampAtlas;

const uint NESTED_FACES = 3; // These two must match faces.go.
const float NESTED_RATIO = 4.0;

// Returns the fraction of light that reaches a point, as one face sees it.
float sampleFace(uint lamp, uint face, vec3 position, bool filtered) {
    // A lamp that is waiting to be drawn stays dark, so that it cannot shine through a wall.
    float ready = float(lamps.shadows[lamp].faces[face].ready);
    vec4 clip = lamps.shadows[lamp].faces[face].toClip * vec4(position, 1.0);
    vec3 point = clip.xyz / max(clip.w, 1e-6);
    // The filter must stay inside the tile, since the next one is another face's.
    float size = lamps.shadows[lamp].tileSize, texel = lamps.atlasTexel;
    vec2 uv = lamps.shadows[lamp].faces[face].corner + clamp((point.xy * 0.5 + 0.5) * size, texel, size - texel);
    float depth = clamp(point.z, 0.0, 1.0);
    if (!filtered) {
        return ready * textureLod(lampAtlas, vec3(uv, depth), 0.0);
    }
    // Each sample compares and blends four texels, so four samples make a tent filter over three by three.
    float lit = 0.0;
    for (int i = 0; i < 4; i++) {
        lit += textureLod(lampAtlas, vec3(uv + (vec2(i & 1, i >> 1) - 0.5) * texel, depth), 0.0);
    }
    return ready * lit / 4.0;
}

// Moves a point off its surface, so that no texel under the filter finds the surface in front of it.
// The camera may draw a level of detail that is a pixel away from the true surface, so that counts too.
vec3 liftOffSurface(vec3 position, vec3 normal, float texel) {
    return position + normal * lamps.normalBias * max(texel, 0.75 * lamps.pixel * distance(position, lamps.eye));
}

// Returns the face of a cube that a direction passes through: that of its largest component.
uint cubeFace(vec3 direction) {
    vec3 size = abs(direction);
    uint axis = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    return 2 * axis + uint(direction[axis] < 0.0);
}

float localVisibility(uint lamp, vec3 position, vec3 normal, bool filtered) {
    vec3 origin = lamps.shadows[lamp].position, size = abs(position - origin);
    bool cube = lamps.shadows[lamp].faceCount > 1;
    // A texel grows with the depth along its face's axis.
    float depth = cube ? max(size.x, max(size.y, size.z)) : length(size);
    vec3 lifted = liftOffSurface(position, normal, lamps.shadows[lamp].texel * depth);
    return sampleFace(lamp, cube ? cubeFace(lifted - origin) : 0, lifted, filtered);
}

// Uses the smallest face that holds a point. Towards its edge, each face blends into the next, and the last into no shadow.
float directionalVisibility(uint lamp, vec3 position, vec3 normal, bool filtered) {
    float away = distance(position, lamps.eye), radius = lamps.distance / pow(NESTED_RATIO, float(NESTED_FACES - 1));
    float texel = lamps.shadows[lamp].texel, lit = 0.0, remaining = 1.0;
    for (uint face = 0; face < NESTED_FACES && remaining > 0.0; face++, radius *= NESTED_RATIO, texel *= NESTED_RATIO) {
        float weight = remaining * (1.0 - smoothstep(0.8, 1.0, away / radius));
        if (weight > 0.0) {
            lit += weight * sampleFace(lamp, face, liftOffSurface(position, normal, texel), filtered);
            remaining -= weight;
        }
    }
    return lit + remaining;
}

float lampVisibility(uint shadow, vec3 position, vec3 normal, bool filtered) {
    if (shadow == 0) {
        return 1.0;
    }
    uint lamp = shadow - 1;
    float lit = lamps.shadows[lamp].faceCount == NESTED_FACES ? directionalVisibility(lamp, position, normal, filtered)
                                                              : localVisibility(lamp, position, normal, filtered);
    return mix(1.0, lit, lamps.shadows[lamp].strength);
}

float lampShadow(uint shadow, vec3 position, vec3 normal) { return lampVisibility(shadow, position, normal, true); }

// Air has no surface to shadow itself, and the fog blurs it anyway.
float lampShadowInAir(uint shadow, vec3 position) { return lampVisibility(shadow, position, vec3(0.0), false); }
