// This file adds up the lights at a surface. The Lights block must match lightUniform in lightlist.go.

#include "blinn_phong.glsl"
#include "cascades.glsl"
#include "clusters.glsl"
#include "lamp_shadow_hook.glsl"
#include "local_lights.glsl"
#include "shading_hook.glsl"

const uint MAX_DIRECTIONAL_LIGHTS = 4;

struct DirectionalLight {
    vec4 color;       // w: intensity
    vec4 strengths;   // ambient, diffuse, specular
    vec4 direction;   // The light travels in this direction. w: the number of its shadow
};

layout(std140, set = 0, binding = 1) uniform Lights {
    uint directionalCount;
    uint localCount;
    uint clustered;
    DirectionalLight directional[MAX_DIRECTIONAL_LIGHTS];
} lights;

layout(std430, set = 2, binding = 15) readonly buffer Clusters { Cluster clusters[]; };

// The fraction of a light that arrives at a position, and the way back to it.
float attenuationAt(LocalLight light, vec3 position, out vec3 toLight) {
    vec3 offset = light.position.xyz - position;
    float d = max(length(offset), 1e-4);
    toLight = offset / d;
    return attenuate(d, light.position.w, light.attenuation.xyz)
         * cone(dot(-toLight, light.direction.xyz), light.strengths.w, light.attenuation.w);
}

// Returns what the eye gets of a light directly, and adds the light's ambient term to a sum.
vec3 localLight(LocalLight light, Surface s, Shading shading, inout vec3 ambient) {
    if (distance(light.position.xyz, s.position) >= light.position.w) { // Most lights are out of range, so test the range first.
        return vec3(0.0);
    }
    vec3 toLight;
    vec3 arriving = light.color.rgb * light.color.w * attenuationAt(light, s.position, toLight);
    ambient += arriving * light.strengths.x;
    if (arriving == vec3(0.0)) { // Outside a spot light's cone, there is no shadow to look up.
        return vec3(0.0);
    }
    arriving *= lampShadow(uint(light.direction.w), s.position, s.normal);
    return directLight(shading, toLight, arriving, light.strengths.yz);
}

// A cluster whose list has overflowed uses every light in view instead. That is slow, but no light is lost.
bool hasLightList(uint cluster) { return lights.clustered != 0 && clusters[cluster].count <= MAX_CLUSTER_LIGHTS; }
uint lightsIn(uint cluster) { return hasLightList(cluster) ? clusters[cluster].count : lights.localCount; }
LocalLight lightIn(uint cluster, uint i) { return localLights[hasLightList(cluster) ? clusters[cluster].lights[i] : i]; }

// Light adds up, so each light is worked out by itself. Ambient occlusion scales only the ambient terms and the bounced light.
vec3 shade(Surface s, vec3 eye, float sunlight, float ambientOcclusion, vec3 bounced) {
    Shading shading = shadingOf(s, normalize(eye - s.position));
    vec3 total = vec3(0.0), ambient = vec3(0.0);
    uint directionalCount = lights.directionalCount; // Mesa 26's software driver crashes if the block's first use is inside the loop.
    for (uint i = 0; i < directionalCount; i++) {
        DirectionalLight light = lights.directional[i];
        // Shadows dim the diffuse and specular terms, but not the ambient term.
        light.strengths.yz *= (i == shadows.sun ? sunlight : 1.0) * lampShadow(uint(light.direction.w), s.position, s.normal);
        vec3 arriving = light.color.rgb * light.color.w;
        ambient += arriving * light.strengths.x;
        total += directLight(shading, -light.direction.xyz, arriving, light.strengths.yz);
    }
    uint cluster = clusterAt(s.position), count = lightsIn(cluster);
    for (uint i = 0; i < count; i++) {
        total += localLight(lightIn(cluster, i), s, shading, ambient);
    }
    return total + indirectLight(shading, ambient, bounced, ambientOcclusion);
}

vec3 shade(Surface s, vec3 eye, float sunlight, float ambientOcclusion) { return shade(s, eye, sunlight, ambientOcclusion, vec3(0.0)); }
