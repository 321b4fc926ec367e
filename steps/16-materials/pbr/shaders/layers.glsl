// glTF's material extensions make a stack: a clear coat, then sheen, then the base, and then whatever is behind it.
// Each layer reflects some of the light, and the next one gets only the rest. So the stack never creates light.

#include "color.glsl"
#include "material.glsl"
#include "shading_hook.glsl"
#include "sheen.glsl"

// Returns the material's factors at a point, each multiplied by its map.
Factors factorsAt(Point p) {
    Factors f = material.factors;
    f.specularWeight *= readExtendedMap(SPECULAR_WEIGHT_MAP, p).a;
    f.specularColor *= readExtendedMap(SPECULAR_COLOR_MAP, p).rgb;
    f.clearcoat *= readExtendedMap(CLEARCOAT_MAP, p).r;
    f.clearcoatRoughness *= readExtendedMap(CLEARCOAT_ROUGHNESS_MAP, p).g;
    f.sheenColor *= readExtendedMap(SHEEN_COLOR_MAP, p).rgb;
    f.sheenRoughness *= readExtendedMap(SHEEN_ROUGHNESS_MAP, p).a;
    f.transmission = materialTransmission(p);
    f.thickness *= readExtendedMap(THICKNESS_MAP, p).g;
    return f;
}

// The coat is a dielectric over a black base, so it only reflects. It ignores the base's normal map.
Surface coatAt(Point p, Factors f) {
    p.normal = unitOrZero(p.normal);
    vec3 normal = p.normal;
    if (textureOf(CLEARCOAT_NORMAL_MAP) >= 0) {
        normal = bumpedNormal(p, mapCoordinates(CLEARCOAT_NORMAL_MAP, p), readExtendedMap(CLEARCOAT_NORMAL_MAP, p).xyz, f.clearcoatNormalScale);
    }
    Surface coat = Surface(p.position, gl_FrontFacing ? normal : -normal, vec3(0.0), vec3(0.0), 1.0, vec3(0.0), 1.0);
    applyMetalRough(coat, 0.0, f.clearcoatRoughness);
    coat.normalSpread = min(length(vec2(length(dFdx(normal)), length(dFdy(normal)))), 1.0);
    return coat;
}

// What is worked out once for a pixel, and then used for each light.
struct Layers {
    Shading coat, base;
    float coatWeight;
    vec3 sheenColor;
    float sheenRoughness, sheenAlbedo;
    float grazing;               // The base reflects this fraction at a grazing angle.
    float underCoat, underSheen; // These fractions of the light get past the coat, and then past the sheen.
    vec3 transmitted;            // This fraction gets through the whole stack.
};

// Fresnel's equations give this reflectance for light that meets a dielectric head on.
float reflectanceOf(float ior) { return (ior - 1.0) * (ior - 1.0) / ((ior + 1.0) * (ior + 1.0)); }

// This is metalRoughBrdf with two changes. The dielectric has a reflectance of its own,
// and some of the light that enters it goes on through, where it would have been scattered back.
void extendBase(inout Layers layers, Factors f) {
    Surface s = layers.base.surface;
    vec3 table = readBrdfTable(layers.base.nv, layers.base.brdf.roughness);
    vec3 dielectricF0 = min(reflectanceOf(f.ior) * f.specularColor, 1.0), metalF0 = clamp(s.baseColor, 0.0, 1.0);
    vec3 scattered = f.specularWeight * multipleScattering(dielectricF0, table);
    vec3 entering = s.baseColor * (1.0 - peak(f.specularWeight * (dielectricF0 * table.x + table.y) + scattered));

    vec3 f0 = mix(f.specularWeight * dielectricF0, metalF0, s.metallic);
    layers.grazing = mix(f.specularWeight, 1.0, s.metallic);
    layers.base.brdf.f0 = f0 / max(layers.grazing, 1e-6); // directLight multiplies the whole specular term by grazing.
    layers.base.brdf.specularAlbedo = f0 * table.x + layers.grazing * table.y;
    layers.base.brdf.diffuseAlbedo = mix(scattered + entering * (1.0 - f.transmission), multipleScattering(metalF0, table), s.metallic);
    layers.transmitted = entering * f.transmission * (1.0 - s.metallic) * layers.underCoat * layers.underSheen;
}

Layers layersOf(Surface base, Surface coat, Factors f, vec3 toEye) {
    if (environment.on == 0.0) { // With -off pbr, the base is all that is drawn.
        f.clearcoat = f.transmission = 0.0;
        f.sheenColor = vec3(0.0);
        f.specularWeight = 1.0;
    }
    Layers layers;
    coat.occlusion = base.occlusion;
    layers.coat = shadingOf(coat, toEye);
    layers.coatWeight = f.clearcoat;
    layers.underCoat = 1.0 - f.clearcoat * peak(layers.coat.brdf.specularAlbedo + layers.coat.brdf.diffuseAlbedo);

    layers.base = shadingOf(base, toEye);
    layers.sheenColor = f.sheenColor;
    layers.sheenRoughness = max(f.sheenRoughness, MIN_SHEEN_ROUGHNESS);
    layers.sheenAlbedo = sheenAlbedo(layers.base.nv, layers.sheenRoughness);
    layers.underSheen = 1.0 - peak(f.sheenColor) * layers.sheenAlbedo;
    extendBase(layers, f);
    return layers;
}

vec3 directLight(Layers layers, vec3 toLight, vec3 light, vec2 strengths) {
    vec3 total = layers.underSheen * directLight(layers.base, toLight, light, strengths * vec2(1.0, layers.grazing));
    vec3 n = layers.base.surface.normal;
    if (peak(layers.sheenColor) > 0.0 && dot(n, toLight) > 0.0) {
        float nl = dot(n, toLight), nh = dot(n, unitOrZero(toLight + layers.base.toEye));
        // Sheen is as broad as a diffuse term, so it takes that term's strength.
        total += light * strengths.x * layers.sheenColor * PI * sheenBrdf(nl, layers.base.nv, nh, layers.sheenRoughness) * nl;
    }
    if (layers.coatWeight > 0.0) {
        total = layers.underCoat * total + layers.coatWeight * directLight(layers.coat, toLight, light, strengths);
    }
    return total;
}

vec3 indirectLight(Layers layers, vec3 ambient, vec3 bounced, float ambientOcclusion) {
    Shading base = layers.base;
    base.brdf.specularAlbedo *= layers.underSheen;
    base.brdf.diffuseAlbedo = layers.underSheen * base.brdf.diffuseAlbedo + layers.sheenColor * layers.sheenAlbedo;
    vec3 total = indirectLight(base, ambient, bounced, ambientOcclusion);
    if (layers.coatWeight > 0.0) {
        total = layers.underCoat * total + layers.coatWeight * indirectLight(layers.coat, ambient, bounced, ambientOcclusion);
    }
    return total;
}
