// The maps of glTF's material extensions. They share the material's textures, as extended.go decides.
// In a program that does not shade an extension, its maps are absent and its factors have no effect.

layout(set = 1, binding = 5) uniform sampler2D sharedMap4;
layout(set = 1, binding = 6) uniform sampler2D sharedMap5;
layout(set = 1, binding = 7) uniform sampler2D sharedMap6;

// These slots follow the four main ones, in the order of model.ExtendedSlot.
const uint OCCLUSION_MAP = 4, TRANSMISSION_MAP = 5, THICKNESS_MAP = 6, CLEARCOAT_MAP = 7, CLEARCOAT_ROUGHNESS_MAP = 8,
    CLEARCOAT_NORMAL_MAP = 9, SPECULAR_COLOR_MAP = 10, SPECULAR_WEIGHT_MAP = 11, SHEEN_COLOR_MAP = 12, SHEEN_ROUGHNESS_MAP = 13;

// Returns which of the material's textures holds a slot's map, or -1.
int textureOf(uint slot) { return int(material.uv[2 * slot + 1].w); }

// Returns 1 in every channel if there is no such map.
vec4 readExtendedMap(uint slot, Point p) {
    vec2 uv = mapCoordinates(slot, p);
    switch (textureOf(slot)) {
    case 0: return texture(diffuseMap, uv);
    case 1: return texture(specularMap, uv);
    case 2: return texture(emissionMap, uv);
    case 3: return texture(normalMap, uv);
    case 4: return texture(sharedMap4, uv);
    case 5: return texture(sharedMap5, uv);
    case 6: return texture(sharedMap6, uv);
    }
    return vec4(1.0);
}

// Returns the fraction of ambient light that reaches a point, as the artist baked it.
float materialOcclusion(Point p) {
    if (!materialHas(OCCLUDED)) {
        return 1.0;
    }
    return mix(1.0, texture(sharedMap6, mapCoordinates(OCCLUSION_MAP, p)).r, material.factors.occlusionStrength);
}

// Returns the fraction of the light that enters the surface and goes on through it, where it would otherwise be scattered back.
float materialTransmission(Point p) {
    float mapped = textureOf(TRANSMISSION_MAP) < 0 ? 1.0 : texture(sharedMap5, mapCoordinates(TRANSMISSION_MAP, p)).r;
    return material.factors.transmission * mapped;
}

// A shadow map can only block light or let it pass. So glass casts no shadow where over half of the light gets through its surface.
bool isClear(Surface s, Point p) {
    vec3 passed = materialTransmission(p) * (1.0 - s.metallic) * s.baseColor;
    return dot(passed, vec3(0.2126, 0.7152, 0.0722)) > 0.5;
}
