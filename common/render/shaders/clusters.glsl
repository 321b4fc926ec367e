// The frustum is divided into tiles across the picture, and into slices by depth. Each cell is a cluster.

#include "camera.glsl"

const uvec3 CLUSTERS = uvec3(32, 16, 24);
const uint MAX_CLUSTER_LIGHTS = 127; // A cluster with more lights than this does not use its list.

// Each slice is deeper than the previous one by a fixed ratio, so near and far clusters have the same shape.
// The first slice also covers everything nearer than NEAREST_SLICE metres, and the last everything beyond FARTHEST_SLICE.
const float NEAREST_SLICE = 0.5, FARTHEST_SLICE = 1000.0;

struct Cluster {
    uint count;
    uint lights[MAX_CLUSTER_LIGHTS];
};

float sliceStart(uint slice) {
    return NEAREST_SLICE * pow(FARTHEST_SLICE / NEAREST_SLICE, float(slice) / float(CLUSTERS.z));
}

uint clusterIndex(uvec3 cell) { return (cell.z * CLUSTERS.y + cell.y) * CLUSTERS.x + cell.x; }

uint clusterAt(vec3 position) {
    vec4 clip = camera.worldToClip * vec4(position, 1.0); // clip.w is the depth in metres.
    vec3 fraction = vec3(clip.xy / clip.w * 0.5 + 0.5, log(clip.w / NEAREST_SLICE) / log(FARTHEST_SLICE / NEAREST_SLICE));
    return clusterIndex(min(uvec3(max(fraction, 0.0) * vec3(CLUSTERS)), CLUSTERS - 1));
}
