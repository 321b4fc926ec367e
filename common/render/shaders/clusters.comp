#version 450
// Each invocation builds one cluster's light list, by testing every light's sphere against the cluster's six planes.

#include "clusters.glsl"
#include "local_lights.glsl"

const uint GROUP = 64;

layout(local_size_x = 8, local_size_y = 8) in;

layout(std430, set = 2, binding = 15) writeonly buffer Clusters { Cluster clusters[]; };

layout(push_constant) uniform Lights { uint lightCount; };

// Each invocation of a work group loads one light into shared memory, and then every invocation tests them all.
shared vec4 spheres[GROUP]; // xyz is the centre (right, down, forward) in metres, and w is the range.

void main() {
    uvec3 cell = gl_GlobalInvocationID;
    vec2 focal = abs(vec2(camera.projection[0][0], camera.projection[1][1]));
    // The sides of the tile are the planes x = slope × depth, and likewise for y.
    vec2 low = (vec2(cell.xy) / vec2(CLUSTERS.xy) * 2.0 - 1.0) / focal;
    vec2 high = (vec2(cell.xy + 1) / vec2(CLUSTERS.xy) * 2.0 - 1.0) / focal;
    vec2 lowScale = inversesqrt(1.0 + low * low), highScale = inversesqrt(1.0 + high * high);
    float near = cell.z == 0 ? 0.0 : sliceStart(cell.z), far = cell.z == CLUSTERS.z - 1 ? 1e30 : sliceStart(cell.z + 1);

    // An orthographic camera's tiles have parallel sides. Its clip w is always 1, so every point is looked up as if at that depth.
    bool orthographic = camera.projection[3][3] == 1.0;
    if (orthographic) {
        lowScale = highScale = vec2(1.0);
    }

    uint cluster = clusterIndex(cell), count = 0;
    for (uint first = 0; first < lightCount; first += GROUP) {
        vec4 light = localLights[min(first + gl_LocalInvocationIndex, lightCount - 1)].position;
        barrier();
        spheres[gl_LocalInvocationIndex] = vec4((camera.view * vec4(light.xyz, 1.0)).xyz * vec3(1.0, -1.0, -1.0), light.w);
        barrier();
        for (uint i = 0; i < min(GROUP, lightCount - first); i++) {
            vec4 s = spheres[i];
            s.z = orthographic ? 1.0 : s.z;
            vec2 beyondSides = max((low * s.z - s.xy) * lowScale, (s.xy - high * s.z) * highScale);
            if (max(max(beyondSides.x, beyondSides.y), max(near - s.z, s.z - far)) < s.w) {
                if (count < MAX_CLUSTER_LIGHTS) {
                    clusters[cluster].lights[count] = first + i;
                }
                count++;
            }
        }
    }
    clusters[cluster].count = count;
}
