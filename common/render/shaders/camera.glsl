layout(std140, set = 0, binding = 0) uniform Camera {
    mat4 view;
    mat4 projection;
    mat4 worldToClip;
    mat4 clipToOffset; // clipToOffset transforms clip space to a world-space offset from the camera.
    vec4 position;     // w: seconds since the start
    float pulse;       // pulse scales the emission of pulsing objects in this frame.
} camera;

// The depth of a point so many metres into the view.
float depthOf(float metres) { return camera.projection[3][2] / metres - camera.projection[2][2]; }
