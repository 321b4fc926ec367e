#version 450
#pragma variant CULLED
#pragma variant SCALED
// Transforms a vertex from model space to world space, and then to clip space.

#include "camera.glsl"
#include "deform_hook.glsl"

layout(location = 0) out Point point;
layout(location = 5) flat out uvec2 glow;
#ifdef SCALED
layout(location = 6) out float scale; // how much the object is stretched along the normal
#endif

void main() {
    Instance instance = THIS_INSTANCE;
    Vertex v = deform(restVertex(instance));
    point = placeVertex(v.model, unpackHalf4(instance.tint), v.position, v.normal);
    glow = instance.glow;
#ifdef SCALED
    scale = length(mat3(v.model) * normalize(v.normal));
#endif
    gl_Position = camera.worldToClip * vec4(point.position, 1.0);
}
