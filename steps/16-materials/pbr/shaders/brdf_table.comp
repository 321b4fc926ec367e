#version 450
// Tabulates how much of a uniform white environment a surface reflects in one bounce, by n·v across and roughness down.
// That is linear in f0, so two numbers serve every material: it is f0 * x + y.
// z says where the reflected light comes from on average: 0 is along the normal, and 1 is the mirror direction.

#include "ggx.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 2, binding = 9, rgba16f) writeonly uniform image2D table;

const uint SAMPLES = 1024;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    vec2 at = vec2(texel) / vec2(imageSize(table) - 1); // The first and last texels hold the values at 0 and 1.
    float nv = clamp(at.x, 0.001, 0.999), alpha = at.y * at.y;
    vec3 v = vec3(sqrt(1.0 - nv * nv), 0.0, nv);

    vec2 sum = vec2(0.0);
    vec3 mean = vec3(0.0);
    for (uint i = 0; i < SAMPLES; i++) {
        vec3 h = sampleHalfway(hammersley(i, SAMPLES), alpha), l = reflect(-v, h);
        if (l.z > 0.0) {
            // The integrand is D V F (n·l), and l has the density D (n·h) / (4 v·h). Dividing by that cancels D.
            float vh = dot(v, h), reflected = visibility(l.z, nv, alpha) * l.z * 4.0 * vh / h.z;
            sum += vec2(1.0 - fresnelWeight(vh), fresnelWeight(vh)) * reflected;
            mean += l * reflected;
        }
    }
    // The mirror direction is (-v.x, 0, v.z). This is the blend of it and the normal that points along the mean.
    float towardsMirror = mean.x / (mean.x * (1.0 - v.z) - mean.z * v.x);
    imageStore(table, texel, vec4(sum / float(SAMPLES), towardsMirror, 0.0));
}
