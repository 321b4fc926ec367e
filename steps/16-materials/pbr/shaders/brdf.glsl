// glTF's material: a blend of a metal, and a dielectric that has a diffuse base under a clear, shiny surface.

#include "ggx.glsl"
#include "surface_type.glsl"

layout(set = 2, binding = 72) uniform sampler2D brdfTable;

const float DIELECTRIC_F0 = 0.04;   // This is ((1.5 - 1) / (1.5 + 1))², for a refractive index of 1.5.
const float MIN_LIGHT_ALPHA = 0.01; // A light is a point, which a perfect mirror shows in no pixel. This spreads it over about a degree.

// How a point reflects light towards one viewer.
struct Brdf {
    vec3 f0;
    float roughness;
    float towardsMirror; // A rough surface reflects most strongly from between the normal, at 0, and the mirror direction, at 1.
    vec3 specularAlbedo; // This fraction of the light leaves after one bounce off the microfacets.
    vec3 diffuseAlbedo;  // This fraction leaves in all directions: from under the surface, or after several bounces.
};

// Returns what brdf_table.comp has worked out.
vec3 readBrdfTable(float nv, float roughness) {
    vec2 size = vec2(textureSize(brdfTable, 0));
    return textureLod(brdfTable, (vec2(nv, roughness) * (size - 1.0) + 0.5) / size, 0.0).xyz;
}

// The microfacet model drops light that hits a second mirror, which is up to 70% of it. This returns that light.
// Each further bounce keeps the average Fresnel fraction and lets the same part escape, so the sum is a geometric series.
vec3 multipleScattering(vec3 f0, vec3 table) {
    vec3 averageFresnel = f0 + (1.0 - f0) / 21.0;
    vec3 ratio = averageFresnel * max(1.0 - table.x - table.y, 0.0);
    return (f0 * table.x + table.y) * ratio / (1.0 - ratio);
}

// Specular anti-aliasing. A pixel covers a range of normals, which spreads a highlight as roughness does. Variances add.
float antialiasedRoughness(float roughness, float normalSpread) {
    float alpha = roughness * roughness, variance = normalSpread * normalSpread / 6.0; // This is the variance of a tent filter over the pixel.
    return sqrt(sqrt(min(alpha * alpha + min(2.0 * variance, 0.18), 1.0)));
}

Brdf metalRoughBrdf(Surface s, float nv) {
    float roughness = antialiasedRoughness(s.roughness, s.normalSpread);
    vec3 table = readBrdfTable(nv, roughness);
    vec3 metalF0 = clamp(s.baseColor, 0.0, 1.0), f0 = mix(vec3(DIELECTRIC_F0), metalF0, s.metallic);

    // A dielectric's base gets what its surface has not reflected. A metal absorbs that light.
    vec3 scattered = multipleScattering(vec3(DIELECTRIC_F0), table);
    vec3 dielectric = scattered + s.baseColor * (1.0 - (DIELECTRIC_F0 * table.x + table.y) - scattered);
    return Brdf(f0, roughness, table.z, f0 * table.x + table.y, mix(dielectric, multipleScattering(metalF0, table), s.metallic));
}

// A Blinn-Phong material says nothing of reflections. It gets those of the dielectric whose highlight has the same peak.
Brdf blinnPhongBrdf(Surface s, float nv) {
    float roughness = roughnessOfShininess(s.shininess);
    vec3 table = readBrdfTable(nv, roughness);
    vec3 f0 = clamp(s.specular * 8.0 / (s.shininess + 2.0), 0.0, 2.0 * DIELECTRIC_F0);
    vec3 grazing = min(f0 / DIELECTRIC_F0, 1.0); // A matt material stays matt at every angle.
    return Brdf(f0, roughness, table.z, f0 * table.x + grazing * table.y, s.diffuse);
}

// Returns the fraction of a light that goes to the eye. The strengths scale the diffuse and the specular term.
// Lambert's BRDF is albedo / π, but a light's intensity is what a white surface gives back. So both terms are multiplied by π.
vec3 reflectedFraction(Brdf brdf, vec3 n, vec3 l, vec3 v, float nv, vec2 strengths) {
    float nl = dot(n, l);
    if (nl <= 0.0) {
        return vec3(0.0);
    }
    vec3 h = (l + v) / max(length(l + v), 1e-6);
    float alpha = max(brdf.roughness * brdf.roughness, MIN_LIGHT_ALPHA);
    vec3 fresnel = mix(brdf.f0, vec3(1.0), fresnelWeight(dot(v, h)));
    vec3 specular = distribution(min(dot(n, h), 1.0), alpha) * visibility(nl, nv, alpha) * fresnel;
    return (strengths.x * brdf.diffuseAlbedo + strengths.y * PI * specular) * nl;
}
