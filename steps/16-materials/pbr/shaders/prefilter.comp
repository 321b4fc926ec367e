#version 450
// Blurs the surroundings by the GGX lobe of one roughness. The lobe also depends on the
// angle of view, which a cube has no room for, so the eye is taken to look along the normal.
// At roughness 1, D is constant. Without V only Lambert's cosine is left, so the last level serves as the irradiance too.

#include "cube.glsl"
#include "environment.glsl"
#include "ggx.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 2, binding = 9, rgba16f) writeonly uniform imageCube outLevel;
layout(set = 2, binding = 16) uniform samplerCube radiance;

layout(push_constant) uniform Prefilter { uint level; };

vec3 blurred(vec3 n, float alpha, uint samples) {
    vec3 tangent = normalize(cross(n, abs(n.y) < 0.999 ? vec3(0, 1, 0) : vec3(1, 0, 0)));
    mat3 toWorld = mat3(tangent, cross(n, tangent), n);
    vec4 sum = vec4(0.0); // rgb sums the weighted colours, and w sums the weights.
    for (uint i = 0; i < samples; i++) {
        vec3 h = sampleHalfway(hammersley(i, samples), alpha), l = reflect(vec3(0, 0, -1), h);
        if (l.z > 0.0) {
            // A sample stands for a patch of directions, which is large where samples are rare.
            // Reading the mip level whose texels are as large keeps a bright lamp from turning into speckles.
            vec3 direction = toWorld * l;
            float solidAngle = 4.0 / (distribution(h.z, alpha) * float(samples));
            float mip = 0.5 * log2(solidAngle / cubeTexelSolidAngle(direction, textureSize(radiance, 0).x));
            float weight = l.z * (float(level) < LAST_LEVEL_OF_CUBE ? visibility(l.z, 1.0, alpha) : 1.0); // D is in the density of the samples.
            sum += vec4(textureLod(radiance, direction, mip).rgb, 1.0) * weight;
        }
    }
    return sum.rgb / sum.w;
}

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID);
    vec3 n = cubeDirection(texel, imageSize(outLevel).x);
    float roughness = roughnessOfLevel(float(level));
    // A level has a quarter of the texels of the one before, so it can afford more samples for its wider lobe.
    vec3 color = level == 0 ? textureLod(radiance, n, 0.0).rgb : blurred(n, roughness * roughness, 32u << level);
    imageStore(outLevel, texel, vec4(color, 1.0));
}
