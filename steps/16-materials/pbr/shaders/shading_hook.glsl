// This file fills the renderer's Shading slot with physically based shading.

#include "blinn_phong.glsl"
#include "brdf.glsl"
#include "surroundings.glsl"

// What is worked out once for a pixel, and then used for each light.
struct Shading {
    Surface surface;
    vec3 toEye;
    float nv;
    Brdf brdf;
};

Shading shadingOf(Surface s, vec3 toEye) {
    float nv = clamp(dot(s.normal, toEye), 1e-3, 1.0); // An interpolated or bumped normal can face away from the eye.
    return Shading(s, toEye, nv, s.model == METAL_ROUGH_MODEL ? metalRoughBrdf(s, nv) : blinnPhongBrdf(s, nv));
}

// A Blinn-Phong material keeps the highlight that its author chose.
vec3 directLight(Shading shading, vec3 toLight, vec3 light, vec2 strengths) {
    Surface s = shading.surface;
    if (environment.on == 0.0 || s.model == BLINN_PHONG_MODEL) {
        return blinnPhong(s, toLight, shading.toEye, vec4(light, 1.0), vec3(0.0, strengths));
    }
    return light * reflectedFraction(shading.brdf, s.normal, toLight, shading.toEye, shading.nv, strengths);
}

// Ambient occlusion is measured over the hemisphere. A narrow lobe escapes it when seen head on, and suffers more at a grazing angle.
float specularOcclusion(float occlusion, float nv, float roughness) {
    return clamp(pow(nv + occlusion, exp2(-16.0 * roughness * roughness - 1.0)) - 1.0 + occlusion, 0.0, 1.0);
}

// The split-sum approximation: the integral of light times BRDF is taken as the blurred light times the BRDF's albedo.
vec3 indirectLight(Shading shading, vec3 ambient, vec3 bounced, float ambientOcclusion) {
    Surface s = shading.surface;
    Brdf brdf = shading.brdf;
    if (environment.on == 0.0) {
        return s.diffuse * (ambient + bounced) * ambientOcclusion;
    }
    vec4 sky = skyVisibilityAt(s.position, s.normal);
    float inSight = skyAbove(sky, s.normal);
    vec3 diffuse = environmentLight(s.normal, 1.0, inSight, sky) + ambientLight(ambient, inSight) + bounced;

    vec3 reflected = normalize(mix(s.normal, reflect(-shading.toEye, s.normal), brdf.towardsMirror));
    inSight = skyAlong(sky, reflected, s.normal);
    // Seen at a slant, a mirror's lobe is narrower from side to side by the factor n·v. The round blur takes the geometric mean of its widths.
    float narrowing = mix(1.0, sqrt(sqrt(shading.nv)), brdf.towardsMirror);
    vec3 specular = environmentLight(reflected, brdf.roughness * narrowing, inSight, sky);
    if (s.model == METAL_ROUGH_MODEL) { // A Blinn-Phong material reflects ambient and bounced light only diffusely.
        specular += ambientLight(ambient, inSight) + bounced * (1.0 - inSight); // No light bounces off the sky.
    }

    float occlusion = min(ambientOcclusion, s.occlusion); // Both see the same creases, so a product would darken those twice.
    return brdf.diffuseAlbedo * diffuse * occlusion + brdf.specularAlbedo * specular * specularOcclusion(occlusion, shading.nv, brdf.roughness);
}

// Water and glass blocks have a Fresnel term of their own, and only ask what they reflect.
vec3 mirrorImage(Surface s, vec3 reflected, vec3 guess) {
    if (environment.on == 0.0) {
        return guess;
    }
    vec4 sky = skyVisibilityAt(s.position, s.normal);
    return environmentLight(reflected, roughnessOfShininess(s.shininess), skyAlong(sky, reflected, s.normal), sky);
}
