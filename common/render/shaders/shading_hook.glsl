// The Shading slot, with no feature in it: Blinn-Phong, and a flat ambient term.

#include "blinn_phong.glsl"

// What is worked out once for a pixel, and then used for each light.
struct Shading {
    Surface surface;
    vec3 toEye;
};

Shading shadingOf(Surface s, vec3 toEye) { return Shading(s, toEye); }

// What the eye gets of one light. A white diffuse surface that faces the light gives back all of it.
// The strengths scale the diffuse and the specular term.
vec3 directLight(Shading shading, vec3 toLight, vec3 light, vec2 strengths) {
    return blinnPhong(shading.surface, toLight, shading.toEye, vec4(light, 1.0), vec3(0.0, strengths));
}

// What the eye gets of the light that comes from all round: the sum of the lights' ambient terms, and bounced light.
vec3 indirectLight(Shading shading, vec3 ambient, vec3 bounced, float ambientOcclusion) {
    return shading.surface.diffuse * (ambient + bounced) * ambientOcclusion;
}

// What a mirror shows along a reflected ray, for a shader that has a Fresnel term of its own and a guess at the answer.
vec3 mirrorImage(Surface s, vec3 reflected, vec3 guess) { return guess; }
