layout(std140, set = 0, binding = 0) uniform Camera {
    mat4 view;
    mat4 projection;
    mat4 worldToClip;
    mat4 clipToOffset; // to a point's offset from the camera, along the world's axes
    vec4 position;     // w: seconds since the start
    float pulse;       // how strongly the materials that pulse emit just now
} camera;

// The depth of a point so many metres into the view.
float depthOf(float metres) { return camera.projection[3][2] / metres - camera.projection[2][2]; }
