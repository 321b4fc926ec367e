#version 450
// Walks from the eye down one column of the view. At the end of each slice it stores
// the average colour of the air so far, with each part weighed by how much of it is seen.

#include "fog.glsl"
#include "lights.glsl"
#include "sunlight.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 2, binding = 9, rgba16f) writeonly uniform image3D volume;

// Air has no surface, so it needs no bias. And it is blurred enough without a filter.
float sunInAir(vec3 position) {
    float fade;
    uint cascade = cascadeAt(position, fade);
    if (cascade == shadows.count) {
        return 1.0;
    }
    vec3 clip = (shadows.matrices[cascade] * vec4(position, 1.0)).xyz;
    return texture(shadowMap, vec4(clip.xy * 0.5 + 0.5, cascade, max(clip.z, 0.0)));
}

vec3 lampsInAir(vec3 position, vec3 direction) {
    vec3 total = vec3(0.0);
    uint cluster = clusterAt(position);
    for (uint i = 0; i < lightsIn(cluster); i++) {
        LocalLight light = lightIn(cluster, i);
        vec3 toLight;
        float arriving = attenuationAt(light, position, toLight);
        total += light.color.rgb * light.color.w * light.strengths.y * arriving * scattered(dot(direction, toLight));
    }
    return total * fog.glow;
}

void main() {
    ivec3 size = imageSize(volume);
    ivec2 column = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(column, size.xy))) {
        return;
    }
    vec3 direction = normalize((camera.clipToOffset * vec4((vec2(column) + 0.5) / vec2(size.xy) * 2.0 - 1.0, 1.0, 1.0)).xyz);
    vec4 sum = vec4(0.0); // rgb sums the weighted colours, and w the weights
    float start = 0.0, before = 1.0;
    for (int slice = 0; slice < size.z; slice++) {
        for (float i = 1.0; i <= fog.samples; i++) {
            float fraction = (float(slice) + i / fog.samples) / float(size.z), end = FOG_REACH * fraction * fraction;
            vec3 position = camera.position.xyz + direction * (start + end) / 2.0;
            float after = transmittance(direction, end);
            // Each segment's weight is the transmittance that is lost across it.
            sum += vec4(daylightInFog(direction, sunInAir(position)) + lampsInAir(position, direction), 1.0) * max(before - after, 1e-12);
            start = end;
            before = after;
        }
        imageStore(volume, ivec3(column, slice), vec4(min(sum.rgb / sum.w, 65504.0), 1.0));
    }
}
