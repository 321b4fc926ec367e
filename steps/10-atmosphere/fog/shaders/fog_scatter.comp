#version 450
// Each invocation marches along one ray from the eye. At the end of each slice, it stores
// the weighted average colour of all the air between the eye and that point.

#include "fog.glsl"
#include "lights.glsl"
#include "sunlight.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 2, binding = 9, rgba16f) writeonly uniform image3D volume;

// Returns 1 where the sun shines, and 0 in shadow. Air has no surface to shadow itself, so it needs no depth bias.
float sunVisibilityAt(vec3 position) {
    float fade;
    uint cascade = cascadeAt(position, fade);
    if (cascade == shadows.count) {
        return 1.0;
    }
    vec3 clip = (shadows.matrices[cascade] * vec4(position, 1.0)).xyz;
    return texture(shadowMap, vec4(clip.xy * 0.5 + 0.5, cascade, max(clip.z, 0.0)));
}

// Returns the light of point and spot lights that the air at a position scatters towards the eye.
vec3 lampsInAir(vec3 position, vec3 direction) {
    vec3 total = vec3(0.0);
    uint cluster = clusterAt(position);
    for (uint i = 0; i < lightsIn(cluster); i++) {
        LocalLight light = lightIn(cluster, i);
        vec3 toLight;
        float attenuation = attenuationAt(light, position, toLight);
        if (attenuation > 0.0) {
            attenuation *= lampShadowInAir(uint(light.direction.w), position); // This is 1 until lesson 17.
        }
        total += light.color.rgb * light.color.w * light.strengths.y * attenuation * phaseFunction(dot(direction, toLight));
    }
    return total * fog.glow;
}

void main() {
    ivec3 size = imageSize(volume);
    ivec2 column = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(column, size.xy))) {
        return;
    }
    vec2 clip = (vec2(column) + 0.5) / vec2(size.xy) * 2.0 - 1.0;
    vec3 direction = normalize((camera.clipToOffset * vec4(clip, 1.0, 1.0)).xyz);
    vec4 sum = vec4(0.0); // rgb sums the weighted colours, and w sums the weights.
    float start = 0.0, throughStart = 1.0;
    for (int slice = 0; slice < size.z; slice++) {
        for (float i = 1.0; i <= fog.samples; i++) {
            float fraction = (float(slice) + i / fog.samples) / float(size.z);
            float end = FOG_RANGE * fraction * fraction;
            vec3 position = camera.position.xyz + direction * (start + end) / 2.0;
            vec3 light = daylightInFog(direction, sunVisibilityAt(position)) + lampsInAir(position, direction);
            float throughEnd = transmittance(direction, end);
            // Each segment's weight is the transmittance that is lost across it.
            sum += vec4(light, 1.0) * max(throughStart - throughEnd, 1e-12);
            start = end;
            throughStart = throughEnd;
        }
        imageStore(volume, ivec3(column, slice), vec4(min(sum.rgb / sum.w, 65504.0), 1.0));
    }
}
