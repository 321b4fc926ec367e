layout(push_constant) uniform Object {
    mat4 model;
    vec4 tint;
} object;
