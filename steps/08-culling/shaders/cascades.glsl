// The Shadows block must match shadowUniform in shadows.go.

const uint MAX_CASCADES = 4;

layout(std140, set = 0, binding = 2) uniform Shadows {
    mat4 matrices[MAX_CASCADES];
    vec4 ends;          // Each cascade ends this many metres in front of the camera.
    vec4 texels;        // Each cascade's texels are this many metres wide.
    vec4 depthPlane;    // dot(depthPlane, point) is how far the point is in front of the camera.
    uint count;         // count is the number of cascades, or 0 when shadows are off.
    uint sun;           // sun is the index of the directional light that casts shadows.
    uint filterSize;
    uint tint;
    float normalOffset; // A point is moved this many texels along its normal before the lookup.
    float blendFraction;
} shadows;
