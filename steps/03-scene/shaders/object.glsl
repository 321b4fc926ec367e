layout(push_constant) uniform Object {
    mat4 model;
    vec4 tint;
    vec4 emission; // rgb: the object's own glow, w: the scale of the material's emission
} object;
