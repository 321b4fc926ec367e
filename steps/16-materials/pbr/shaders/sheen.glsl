// Sheen is the glow of cloth. Its fibres stand up from the surface, so they reflect most at a grazing angle.

#include "ggx.glsl"

const float MIN_SHEEN_ROUGHNESS = 0.25; // Below this, sheen shrinks to a rim that is thinner than a pixel.

// Estevez and Kulla's "Charlie" distribution of the fibres' normals, times Neubelt and Pettineo's visibility term.
float sheenBrdf(float nl, float nv, float nh, float roughness) {
    float power = 1.0 / (roughness * roughness), sine = sqrt(max(1.0 - nh * nh, 1e-6));
    float density = (2.0 + power) * pow(sine, power) / (2.0 * PI);
    return density / (4.0 * (nl + nv - nl * nv));
}

// The fraction of even light that white fibres reflect. This is a fit to the integral of sheenBrdf, and is within 0.02 of it.
float sheenAlbedo(float nv, float roughness) {
    vec3 c = vec3(0.278, 0.303, -0.491) + vec3(0.288, 1.160, 0.368) / roughness;
    return min(c.x * exp(-nv * (c.y + nv * c.z)), 1.0);
}
