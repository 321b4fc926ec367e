// A place on a mesh, in world space: what the vertex shader hands to the fragment shader.
struct Point {
    vec3 position;
    vec3 normal;
    vec4 tangent; // along +U, with the handedness in w; zero if the mesh has none
    vec4 uv;      // both sets
    vec4 color;   // the vertex's, times the object's tint
};
