layout(push_constant) uniform Object {
    mat4 model;
    vec4 tint;
    vec4 emission; // rgb: a glow of its own, w: how strongly its material emits
} object;
