layout(std140, set = 0, binding = 0) uniform Camera {
    mat4 view;
    mat4 projection;
    vec4 position; // w: seconds since the start
} camera;
