// A vertex of the instance that is being drawn.

#include "instance.glsl"
#include "vertex.glsl"

struct Vertex {
    mat4 model; // into the world
    vec3 position, normal;
};

// Undoes foldNormal in mesh/pack.go.
vec3 unfoldNormal(vec2 folded) {
    float z = 1.0 - abs(folded.x) - abs(folded.y);
    return normalize(vec3(folded + mix(vec2(1.0), vec2(-1.0), lessThan(folded, vec2(0.0))) * min(z, 0.0), z));
}

// The vertex as its mesh has it.
Vertex restVertex(Instance instance) { return Vertex(modelOf(instance), inPosition, unfoldNormal(inNormal.xy)); }
