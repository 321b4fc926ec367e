// A vertex of the instance that is being drawn.

#include "instance.glsl"
#include "vertex.glsl"

struct Vertex {
    mat4 model; // into the world
    vec3 position, normal;
};

// The vertex as its mesh has it.
Vertex restVertex(Instance instance) { return Vertex(modelOf(instance), inPosition, inNormal); }
